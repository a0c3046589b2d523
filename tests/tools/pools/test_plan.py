import re

import pytest

from lab_helpers.errors import SchedlabError
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.tools.pools.design import Design
from lab_helpers.tools.pools.inventory import Inventory, Machine
from lab_helpers.tools.pools.plan import make_plan
from lab_helpers.tools.pools.render import as_script
from tests.builders import node, pod, taint, workload

ROWS = ["a1 apps r1", "a2 apps r2", "d1 data r1", "d2 data r2"]
CLOSED = taint("dedicated", "data")


def plan_of(rows=ROWS, objects=None, **options):
    machines = [
        Machine(number, name, pool, 4, 16, "ssd", domain)
        for number, (name, pool, domain) in enumerate(map(str.split, rows), start=2)
    ]
    inventory = Inventory(machines, [])
    design = Design.from_options(inventory.pools, **{"dedicated": ["data"]} | options)
    return make_plan(inventory, design, objects and Snapshot(objects))


def planned(name, pool, domain, taints=None):
    labels = {"pool": pool, "disk-type": "ssd", "failure-domain": domain}
    return node(name, labels, [CLOSED] * (pool == "data") if taints is None else taints)


def nodes(*instead):
    by_name = {n["metadata"]["name"]: n for n in (*(planned(*r.split()) for r in ROWS), *instead)}
    return list(by_name.values())


def found(plan):
    return [(problem.kind, *problem.nodes) for problem in plan.problems]


def step(plan, name):
    return next(step for step in plan.steps if step.name == name)


@pytest.mark.parametrize(
    ("row", "kind", "words"),
    [
        ("a1 apps r1", "duplicate", "a1 is listed more than once, in rows 2, 6"),
        ("a1 data r1", "two-pools", "apps in row 2, data in row 6"),
        ("e1 edge r1", "few-domains", "edge spans 1 failure domain and needs 2"),
        ("a3 apps r-01", "spelling", "r-01 in row 6, r1 in row 2"),
    ],
)
def test_an_inventory_with_a_problem_gets_no_commands(row, kind, words):
    plan = plan_of([*ROWS, row])
    (problem,) = plan.problems
    assert (problem.kind, plan.is_valid, plan.steps) == (kind, False, [])
    assert words in problem.message


def test_domains_that_share_only_their_digits_differ():
    assert plan_of(["d1 data r1-12", "d2 data r11-2"]).problems == []


def test_a_pool_may_have_a_minimum_of_its_own():
    plan = plan_of([*ROWS, "s1 spare r1"], min_domains=["Spare=1,apps=2", "3"])
    assert found(plan) == [("few-domains", "d1", "d2")]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"dedicated": ["dtaa"]}, "Did you mean data?"),
        ({"prefix": "--all"}, "must be a DNS name"),
        ({"prefix": "a.com; ls"}, "must be a DNS name"),
        ({"prefix": "node.kubernetes.io"}, "reserved"),
        ({"min_domains": ["0"]}, "from 1 up"),
        ({"min_domains": ["gpu=3"]}, "It has: apps, data"),
    ],
)
def test_a_bad_option_is_refused(options, words):
    with pytest.raises(SchedlabError, match=re.escape(words)):
        plan_of(**options)


def test_the_safe_order_starts_with_a_dedicated_node_and_taints_it_before_labelling_it():
    plan = plan_of(prefix="Example.com/")
    names = ["workloads", "dry-run", "one-node", "verify", "rest", "result"]
    assert [step.name for step in plan.steps] == names
    assert all(command.endswith(" --dry-run=server") for command in step(plan, "dry-run").commands)
    assert step(plan, "one-node").commands == [
        "kubectl taint nodes d1 example.com/dedicated=data:NoSchedule",
        "kubectl label nodes d1 example.com/pool=data example.com/disk-type=ssd "
        "example.com/failure-domain=r1",
    ]
    assert [command.split()[1] for command in step(plan, "one-node").undo] == ["label", "taint"]
    assert "--overwrite" not in as_script(plan)


def test_a_cluster_that_matches_needs_no_steps():
    plan = plan_of(objects=nodes())
    assert (plan.problems, plan.steps, plan.is_compared) == ([], [], True)


def test_a_node_that_leaves_a_dedicated_pool_loses_its_label_before_its_taint():
    plan = plan_of(objects=nodes(planned("a2", "data", "r2")))
    assert found(plan) == [("label", "a2"), ("taint", "a2")]
    assert step(plan, "one-node").commands == [
        "kubectl label nodes a2 pool=apps --overwrite",
        "kubectl taint nodes a2 dedicated:NoSchedule-",
    ]
    assert step(plan, "one-node").undo == [
        "kubectl taint nodes a2 dedicated=data:NoSchedule",
        "kubectl label nodes a2 pool=data --overwrite",
    ]


def test_forgetting_that_a_pool_is_dedicated_does_not_open_it():
    plan = plan_of(objects=nodes(), dedicated=[])
    assert (found(plan), plan.steps) == ([("taint", "d1"), ("taint", "d2")], [])
    assert "Add --dedicated data" in plan.problems[0].message


def test_taints_that_are_not_the_plan_s_are_never_removed():
    others = [taint("dedicated", "gpu"), taint("dedicated", "data", "NoExecute"), taint("repair")]
    plan = plan_of(objects=nodes(planned("a1", "apps", "r1", others)))
    assert (found(plan), plan.steps) == ([("taint", "a1"), ("taint", "a1")], [])


def test_nodes_that_only_one_side_knows():
    old_control_plane = node("m1", {"node-role.kubernetes.io/master": ""})
    others = [node("a1.example.com"), node("x1", {"pool": "data"}), old_control_plane]
    plan = plan_of(objects=[*nodes()[1:], *others])
    assert (found(plan), plan.steps) == ([("missing-node", "a1"), ("unlisted-node", "x1")], [])
    assert "The cluster has a1.example.com" in plan.problems[0].message
    assert "1 worker in no pool" in plan.warnings[0]


def test_a_node_may_report_a_little_less_than_was_bought():
    sized = planned("a1", "apps", "r1") | {"status": {"capacity": {"cpu": "2", "memory": "15Gi"}}}
    (problem,) = plan_of(objects=nodes(sized)).problems
    assert problem.message == "a1 has 2 CPUs, and the inventory says 4."


def test_pods_and_daemon_sets_are_held_against_the_planned_nodes():
    def owned_by(kind, name):
        return {"ownerReferences": [{"kind": kind, "name": name, "controller": True}]}

    revision = {"pod-template-hash": "abc"}
    objects = [
        *nodes(planned("d1", "apps", "r1")),
        pod("web-abc-x", revision, metadata=owned_by("ReplicaSet", "web-abc"), nodeName="d2"),
        pod("shop", nodeName="d1", nodeSelector={"pool": "apps"}, tolerations=[CLOSED]),
        pod("crawler", nodeName="d2", tolerations=[{"operator": "Exists"}]),
        pod("db", nodeName="d2", tolerations=[CLOSED]),
        pod("done", nodeName="d2", status={"phase": "Succeeded"}),
        pod("static", nodeName="d2", metadata=owned_by("Node", "d2")),
        workload("logs", "DaemonSet"),
        workload("apps-only", "DaemonSet", nodeSelector={"pool": "apps"}),
        workload("network", "DaemonSet", tolerations=[{"operator": "Exists"}]),
    ]
    problems = plan_of(objects=objects).problems[2:]
    assert [(p.kind, *p.message.split()[:2], *p.nodes) for p in problems] == [
        ("daemon-set", "DaemonSet", "default/logs", "d1", "d2"),
        ("stranded", "Pod", "default/shop", "d1"),
        ("stranger", "Deployment", "default/web", "d2"),
        ("tolerates-all", "Pod", "default/crawler", "d2"),
    ]


def test_a_dump_s_text_stays_out_of_the_shell_s_reach():
    odd = "x\nls `date` $(date); 'y' > z"
    objects = [*nodes(node("d1"), node(odd, {"pool": odd})), pod(odd, nodeName="d2")]
    script = as_script(plan_of(objects=objects))
    assert re.fullmatch(r"((# [\w .,:=/+-]+|kubectl [\w .,:=/-]+|)\n)+", f"{script}\n")
    with pytest.raises(SchedlabError, match="no API server would store"):
        plan_of(objects=nodes(planned("d1", odd, "r1")))
