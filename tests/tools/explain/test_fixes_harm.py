"""What no fix proposes, and what a fix says that it costs."""

import pytest

from lab_helpers import explain
from lab_helpers.model.objects import HOSTNAME, ZONE
from lab_helpers.model.snapshot import Snapshot
from tests.builders import claim_volume, container, node, node_affinity, pod, taint, workload
from tests.tools.explain.storage import claim, volume

OS, ARCH, POOL = "kubernetes.io/os", "kubernetes.io/arch", "karpenter.sh/nodepool"
FULL = {"room": {"pods": "0"}}
HUNGRY = {"containers": [container(cpu="600m")]}
HOG = pod("hog", {"app": "db"}, nodeName="n", containers=[container(cpu="600m")])


def explained(*objects):
    return explain(Snapshot(objects), "p").explanation


def kinds(*objects):
    return {kind for fix in explained(*objects).fixes for kind in fix.kinds}


def warnings(kind, *objects):
    return " ".join(next(fix for fix in explained(*objects).fixes if kind in fix.kinds).warnings)


def owned_by(kind, name):
    return {"ownerReferences": [{"kind": kind, "name": name, "controller": True}]}


def replica(name, kind="StatefulSet", **spec):
    return pod(name, {"app": "web"}, metadata=owned_by(kind, "web"), **spec)


@pytest.mark.parametrize(
    ("key", "ours", "theirs"),
    [(OS, "linux", "windows"), (OS, "windows", "linux"), (ARCH, "amd64", "arm64")],
)
def test_a_pod_is_never_sent_to_another_platform(key, ours, theirs):
    nodes = node("a", {key: ours}, **FULL), node("b", {key: theirs})
    assert not kinds(*nodes, pod("p", nodeSelector={key: ours}))
    assert not kinds(*nodes, pod("p", affinity=node_affinity([(key, "In", ours)])))


def test_a_slip_in_a_platform_is_still_corrected():
    [fix] = explained(node("n", {ARCH: "amd64"}), pod("p", nodeSelector={ARCH: "x86_64"})).fixes
    assert fix.patch == {"spec": {"nodeSelector": {ARCH: "amd64"}}}


def test_a_looser_rule_does_not_open_windows_nodes_to_a_linux_pod():
    linux, windows = node("a", {OS: "linux"}), node("b", {OS: "windows"})
    stuck = pod("p", nodeSelector={"disk": "ssd"})
    assert kinds(linux, stuck) == {"label", "drop-selector"}
    assert kinds(linux, windows, stuck) == {"label"}


def test_a_node_of_another_architecture_gets_a_warning():
    nodes = node("a", {ARCH: "amd64"}, **FULL), node("b", {ARCH: "arm64"}, [taint(ARCH, "arm64")])
    assert "b is an arm64 machine" in warnings("tolerate", *nodes, pod("p"))


@pytest.mark.parametrize(
    "key",
    [
        POOL,
        "cloud.google.com/gke-spot",
        "node.kubernetes.io/instance-type",
        "feature.node.kubernetes.io/cpu-cpuid.AVX512F",
        "nvidia.com/gpu.product",
        "node-role.kubernetes.io/control-plane",
    ],
)
def test_a_label_that_a_machine_or_a_provider_writes_is_not_made_up(key):
    assert "label" not in kinds(node("n"), pod("p", nodeSelector={key: "x"}))
    assert "label" not in kinds(node("n", {key: "y"}), pod("p", nodeSelector={key: "x"}))


def test_people_label_zones_and_roles_only_where_no_cloud_does():
    assert "label" in kinds(node("n"), pod("p", nodeSelector={ZONE: "a"}))
    assert "label" in kinds(node("n"), pod("p", nodeSelector={"node-role.kubernetes.io/db": ""}))
    assert "label" not in kinds(node("n", {POOL: "a"}), pod("p", nodeSelector={ZONE: "a"}))
    assert "label" not in kinds(node("n", {"rack": "1"}), pod("p", nodeSelector={"rack": "2"}))


def test_what_comes_with_a_pool_is_not_changed_by_hand():
    pooled = node("a", {POOL: "web", "team": "web"}, [taint("team")])
    assert not {"label", "untaint"} & kinds(pooled, pod("p", nodeSelector={"team": "ml"}))
    # A taint that only one node of the pool has was put there by someone.
    sibling = node("b", {POOL: "web"}, **FULL)
    assert "until Karpenter replaces the node" in warnings("untaint", pooled, sibling, pod("p"))


@pytest.mark.parametrize("key", ["ToBeDeletedByClusterAutoscaler", "karpenter.sh/disrupted"])
def test_a_node_that_is_about_to_go_is_no_way_out(key):
    assert not kinds(node("n", taints=[taint(key)]), pod("p"))


def test_a_fargate_node_is_no_way_out():
    key = "eks.amazonaws.com/compute-type"
    assert not kinds(node("n", {key: "fargate"}, [taint(key, "fargate")]), pod("p"))


def test_a_label_stays_if_another_workload_has_no_other_node():
    stuck, infra = pod("p", nodeSelector={"tier": "apps"}), node("n", {"tier": "infra"})
    router = workload("router", nodeSelector={"tier": "infra"})
    assert "label" not in kinds(infra, router, stuck)
    there = pod("router-1", nodeName="n", nodeSelector={"tier": "infra"})
    second = node("o", {"tier": "infra"}, **FULL)
    assert "no longer matches pod `router-1`" in warnings("label", infra, second, there, stuck)


def test_a_removed_taint_lets_daemons_in_too():
    logs = workload("logs", "DaemonSet", **HUNGRY)
    said = warnings("untaint", node("n", taints=[taint("x")]), logs, pod("p", **HUNGRY))
    assert "also gets a pod of daemonset/logs. That leaves too little room" in said


def test_running_replicas_are_not_moved_to_where_fewer_fit():
    old, new = {"nodeSelector": {"pool": "old"}} | HUNGRY, node("new", {"pool": "new"})
    placed = [replica(f"web-{n}", nodeName=f"old-{n}", **old) for n in range(2)]
    nodes = [node(f"old-{n}", {"pool": "old"}) for n in range(2)]
    web = workload("web", "StatefulSet", 3, **old)
    assert "change-selector" not in kinds(*nodes, new, web, *placed, replica("p", **old))
    more = [node(f"new-{n}", {"pool": "new"}) for n in range(2)]
    said = warnings("change-selector", *nodes, new, *more, web, *placed, replica("p", **old))
    assert "replaces its 2 running pods" in said


def test_deleting_a_pod_names_all_that_goes_with_it():
    victim = HOG | {"metadata": HOG["metadata"] | owned_by("StatefulSet", "db")}
    victim["spec"] = HOG["spec"] | {"volumes": [{"name": "tmp", "emptyDir": {}}]}
    budget = {"kind": "PodDisruptionBudget", "metadata": {"name": "db"}}
    budget["spec"] = {"selector": {"matchLabels": {"app": "db"}}}
    said = warnings("delete-pods", node("n"), victim, budget, pod("p", **HUNGRY))
    for words in ("No other node", "statefulset/db has no other", "`emptyDir`", "budget `db`"):
        assert words in said
    spare = node("o", {"spare": "true"})
    pinned = pod("p", nodeSelector={HOSTNAME: "n"}, **HUNGRY)
    assert "No other node" not in warnings("delete-pods", node("n"), spare, victim, pinned)


@pytest.mark.parametrize(
    "rule",
    [
        {"type": "Container", "min": {"cpu": "500m"}},
        {"type": "Pod", "min": {"cpu": "500m"}},
        {"type": "Container", "maxLimitRequestRatio": {"cpu": "2"}},
    ],
)
def test_no_request_is_advised_that_a_limit_range_refuses(rule):
    limits = {"kind": "LimitRange", "metadata": {"name": "l"}, "spec": {"limits": [rule]}}
    stuck = pod("p", containers=[container(cpu="600m")])
    stuck["spec"]["containers"][0]["resources"]["limits"] = {"cpu": "1"}
    assert "request-less" in kinds(node("n"), HOG, stuck)
    assert "request-less" not in kinds(node("n"), HOG, stuck, limits)


def test_no_request_is_cut_to_a_sliver_or_against_a_vertical_autoscaler():
    nearly_full = pod("hog", nodeName="n", containers=[container(cpu="990m")])
    assert "request-less" not in kinds(node("n"), nearly_full, pod("p", **HUNGRY))
    web = workload("web", "StatefulSet", containers=[container(cpu="100m")])
    assert "request-less" not in kinds(node("n"), HOG, web, replica("p", **HUNGRY))


def test_a_patch_to_a_daemon_set_leaves_out_what_its_controller_adds():
    own = {"key": "logs", "operator": "Exists"}
    added = {"key": "node.kubernetes.io/not-ready", "operator": "Exists", "effect": "NoExecute"}
    stuck = replica("p", "DaemonSet", tolerations=[own, added])
    fix = explained(node("n", taints=[taint("x")]), stuck).fixes[0]
    assert [t["key"] for t in fix.patch["spec"]["template"]["spec"]["tolerations"]] == ["logs", "x"]
    assert "daemonset/web was not read" in " ".join(fix.warnings)


def test_a_workload_that_an_operator_made_is_changed_at_the_operator():
    web = workload("web", "StatefulSet")
    web["metadata"] |= owned_by("Kafka", "events")
    explanation = explained(node("n", taints=[taint("x")]), web, replica("p"))
    assert explanation.where_to_patch.startswith("Make this change in Kafka `events`")
    assert explanation.fixes[0].commands == ()


def test_a_cron_jobs_stuck_run_is_deleted_after_the_patch():
    job = workload("web", "Job")
    job["metadata"] |= owned_by("CronJob", "nightly")
    fix = explained(node("n", taints=[taint("x")]), job, replica("p", "Job")).fixes[0]
    assert list(fix.patch["spec"]) == ["jobTemplate"]
    assert fix.commands == ("kubectl delete job web -n default",)
    assert "each run that waits is lost" in " ".join(fix.warnings)


def test_a_windows_node_keeps_its_taint():
    windows = node("n", {OS: "windows"}, [taint("os", "windows")])
    assert kinds(windows, pod("p", nodeSelector={OS: "windows"})) == {"tolerate"}


def test_only_the_container_that_is_too_large_is_cut():
    stuck = pod("p", initContainers=[container("migrate", cpu="3")], **HUNGRY)
    [fix] = explained(node("n"), stuck).fixes
    assert list(fix.patch["spec"]) == ["initContainers"]


@pytest.mark.parametrize("first", [0, 5])
def test_no_patch_is_offered_to_a_pod_below_the_partition(first):
    fields = {"updateStrategy": {"rollingUpdate": {"partition": 2}}, "ordinals": {"start": first}}
    web = workload("web", "StatefulSet", 3, fields)
    snapshot = Snapshot([node("n", taints=[taint("x")]), web, replica(f"web-{first}")])
    explanation = explain(snapshot, f"web-{first}").explanation
    assert [fix.kinds for fix in explanation.fixes] == [("untaint",)]
    assert "`partition`" in explanation.root_causes[0].problem


def test_a_gate_that_is_removed_from_one_pod_is_not_the_whole_cure():
    gated = [replica(name, schedulingGates=[{"name": "queue"}]) for name in ("p", "q", "r")]
    assert "nothing for 2 other waiting pods" in warnings("ungate", node("n"), *gated)


def test_a_fix_to_a_node_says_that_the_rollout_goes_on():
    def of_revision(name, revision, **spec):
        return pod(
            name,
            {"controller-revision-hash": revision},
            metadata=owned_by("StatefulSet", "web"),
            **spec,
        )

    pods = (
        of_revision("p", "new", nodeSelector={"disk": "ssd"}),
        of_revision("q", "old", nodeName="n"),
    )
    assert "continues, and replaces 1 running pod" in warnings("label", node("n"), *pods)


def test_a_disk_that_is_attached_elsewhere_is_named():
    disk = {"volumes": claim_volume("data")}
    shared = volume("disk", "n", nodeAffinity=None)
    bound = claim(volumeName="disk") | {"status": {"phase": "Bound"}}
    nodes = node("n", **FULL), node("o", taints=[taint("x")])
    said = warnings(
        "tolerate", *nodes, shared, bound, pod("old", nodeName="n", **disk), pod("p", **disk)
    )
    assert "ReadWriteOnce, and in use on n" in said


def test_an_older_replica_is_not_deleted_since_its_replica_set_makes_another():
    def of_revision(name, revision, **spec):
        owner = owned_by("ReplicaSet", f"web-{revision}")
        return pod(name, {"pod-template-hash": revision}, metadata=owner, **HUNGRY, **spec)

    offered = kinds(node("n"), of_revision("old", "1", nodeName="n"), of_revision("p", "2"))
    assert offered == {"request-less"}
