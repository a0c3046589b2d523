"""What a verdict says. Whether it is right is for the differential test to judge."""

import pytest

from lab_helpers.model.objects import ZONE
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler.plugins.pod_topology_spread import spreads_of
from lab_helpers.scheduler.verdict import judge
from tests.builders import (
    claim_volume,
    container,
    node,
    node_affinity,
    pod,
    pod_affinity,
    spread,
    taint,
)


def details(subject, *objects):
    return [failure.detail for failure in judge(Snapshot(objects), subject).nodes[0].failures]


def test_every_failing_rule_is_given_in_filter_order():
    host = node("n", taints=[taint("a"), taint("b")], unschedulable=True)
    other = pod("other", {"app": "db"}, nodeName="n", containers=[container(port=80)])
    subject = pod(
        "p",
        nodeSelector={"disk": "ssd"},
        containers=[container(port=80, cpu="2", memory="2Gi")],
        affinity=pod_affinity("podAntiAffinity", "db"),
        topologySpreadConstraints=spread("db", ZONE),
    )
    [verdict] = judge(Snapshot([host, other]), subject).nodes
    assert [failure.rule for failure in verdict.failures] == [
        "NodeUnschedulable",
        *["TaintToleration"] * 2,
        "NodeAffinity",
        "NodePorts",
        *["NodeResourcesFit"] * 2,
        "PodTopologySpread",
        "InterPodAffinity",
    ]
    assert verdict.reasons == ("node(s) were unschedulable",)


@pytest.mark.parametrize(
    ("wanted", "labels", "ending"),
    [
        ({"disk": "SSD"}, {"disk": "ssd"}, "has `disk=ssd`. Label values are case-sensitive."),
        ({"Disk": "ssd"}, {"disk": "ssd"}, "but has `disk=ssd`. Label keys are case-sensitive."),
        ({"pool": "genral"}, {"pool": "general"}, "has `pool=general`. Check the spelling."),
        ({"dsik": "ssd"}, {"disk": "ssd"}, "has no `dsik` label, but has `disk=ssd`."),
        ({"zone": "a"}, {ZONE: "a"}, f"has no `zone` label, but has `{ZONE}=a`."),
        ({ZONE: "zone-a"}, {ZONE: "zone-b"}, f"has `{ZONE}=zone-b`."),
        ({"disktype": "ssd"}, {"disk": "ssd"}, "has no `disktype` label, but has `disk=ssd`."),
        ({"host": "worker-a1"}, {"host": "worker-b1"}, "has `host=worker-b1`."),
        ({"arch": "amd64"}, {"arch": "arm64"}, "has `arch=arm64`."),
        ({"type": "m5.large"}, {"type": "m5.xlarge"}, "has `type=m5.xlarge`."),
        ({"disk": "ssd"}, {"disk": "hdd"}, "has `disk=hdd`."),
    ],
)
def test_near_misses_are_pointed_out_and_siblings_are_not(wanted, labels, ending):
    [detail] = details(pod("p", nodeSelector=wanted), node("n", labels))
    assert detail.endswith(ending)


def test_each_term_of_a_node_affinity_is_answered():
    affinity = node_affinity([("gen", "Gt", "4")], [("disk", "Exists")])
    [detail] = details(pod("p", affinity=affinity), node("n", {"gen": "3"}))
    assert "Term 1 wants `gen Gt 4`; the node has `gen=3`. Term 2 wants `disk Exists`" in detail


def test_a_toleration_that_nearly_matches_is_named():
    subject = pod("p", tolerations=[{"key": "gpu", "value": "yes", "effect": "NoExecute"}])
    assert details(subject, node("n", taints=[taint("gpu", "true")])) == [
        "the pod does not tolerate the taint `gpu=true:NoSchedule`; "
        "its toleration for that key has the value `yes` and the effect `NoExecute`."
    ]


def test_a_request_is_traced_to_its_parts():
    sidecar = container("proxy", cpu="200m") | {"restartPolicy": "Always"}
    subject = pod(
        "p", containers=[container(cpu="500m")], initContainers=[sidecar], overhead={"cpu": "50m"}
    )
    other = pod("other", nodeName="n", containers=[container(cpu="300m")])
    assert details(subject, node("n"), other) == [
        "the pod requests 750m cpu (500m for containers + 200m for sidecars + 50m overhead); "
        "the node has 700m free (1 allocatable − 300m requested)."
    ]


def test_the_pod_that_repels_is_named_with_its_state():
    leftover = pod(
        "old",
        nodeName="n",
        metadata={"deletionTimestamp": "2030-01-01T00:00:00Z"},
        affinity=pod_affinity("podAntiAffinity", "web"),
    )
    assert details(pod("p", {"app": "web"}), node("n"), leftover) == [
        "the anti-affinity of pod `old` (terminating) allows no `app=web` pod on this node."
    ]


def test_affinity_says_when_the_match_is_in_another_namespace():
    cache = pod("cache", {"app": "cache"}, "infra", nodeName="n")
    [detail] = details(pod("p", affinity=pod_affinity("podAffinity", "cache")), node("n"), cache)
    assert detail.endswith("the term does not look in the namespace of pod `infra/cache`.")


def test_a_bound_pod_is_lifted_for_its_verdict_and_counted_in_its_spread():
    spec = {"containers": [container(cpu="1")], "topologySpreadConstraints": spread("web")}
    subject = pod("p", {"app": "web"}, nodeName="a", **spec)
    snapshot = Snapshot([node("a"), node("b"), subject])
    assert judge(snapshot, subject).feasible == ["a", "b"]
    [counted] = spreads_of(snapshot, subject)
    assert (counted.counts, counted.skew) == ({"a": 1, "b": 0}, 1)


def test_pods_of_one_name_in_two_namespaces_are_told_apart():
    pods = [pod("p", namespace=namespace) for namespace in ("red", "blue")]
    snapshot = Snapshot(pods)
    assert [snapshot.get("Pod", "p", n) for n in ("red", "blue", "default")] == [*pods, None]


def test_only_the_kubelets_checks_apply_to_a_new_pod_with_a_node_name():
    snapshot = Snapshot([node("a", taints=[taint("x")], unschedulable=True), node("b")])
    verdict = judge(snapshot, pod("p", nodeName="a"))
    assert (verdict.feasible, verdict.node("b").first_rule) == (["a"], "NodeName")
    assert not judge(snapshot, pod("p", nodeName="a", containers=[container(cpu="9")])).feasible


@pytest.mark.parametrize(
    ("spec", "nodes", "rule"),
    [
        ({"schedulingGates": [{"name": "quota"}]}, [node("n")], "SchedulingGates"),
        ({"schedulerName": "mine"}, [node("n")], "SchedulerName"),
        ({"volumes": claim_volume("nope")}, [node("n")], "VolumeBinding"),
        ({}, [], "NoNodes"),
    ],
)
def test_causes_before_the_filters_leave_no_node_feasible(spec, nodes, rule):
    verdict = judge(Snapshot(nodes), pod("p", **spec))
    assert ([blocker.rule for blocker in verdict.blockers], verdict.feasible) == ([rule], [])


def csi_objects(limit):
    volume = {"csi": {"driver": "disk.example.com"}}
    drivers = [{"name": "disk.example.com", "allocatable": {"count": limit}}]
    return [
        {"kind": "PersistentVolumeClaim", "metadata": {"name": "c"}, "spec": {"volumeName": "v"}},
        {"kind": "PersistentVolume", "metadata": {"name": "v"}, "spec": volume},
        {"kind": "CSINode", "metadata": {"name": "n"}, "spec": {"drivers": drivers}},
    ]


PICKY = pod_affinity("podAntiAffinity", "db", namespaceSelector={"matchLabels": {"tier": "prod"}})


@pytest.mark.parametrize(
    ("spec", "objects", "unread", "words"),
    [
        ({"resourceClaims": [{"name": "gpu"}]}, [], [], "resource claims"),
        ({"volumes": claim_volume("c")}, csi_objects(0), [], "volume limits"),
        ({"volumes": claim_volume("c")}, [], ["PersistentVolumeClaim"], "`c` was not found"),
        ({"affinity": PICKY}, [pod("db", {"app": "db"}, "red", nodeName="n")], [], "Namespace"),
        ({}, [], ["Pod"], "not all pods were read"),
    ],
)
def test_what_cannot_be_judged_is_never_called_feasible(spec, objects, unread, words):
    verdict = judge(Snapshot([node("n"), *objects], unread), pod("p", **spec))
    assert (verdict.feasible, verdict.undecided) == ([], ["n"])
    assert words in verdict.nodes[0].doubts[0].detail


def test_a_distant_volume_limit_is_no_obstacle_and_an_unread_one_is_mentioned():
    subject, objects = pod("p", volumes=claim_volume("c")), [node("n"), *csi_objects(25)]
    assert judge(Snapshot(objects), subject).feasible == ["n"]
    [caveat] = judge(Snapshot(objects[:-1], ["CSINode"]), subject).caveats
    assert caveat.startswith("Volume limits were not judged")
