"""Every control, pressed in the browser and checked on the page and in the API (embedded)."""

import re

from filelock import FileLock
from playwright.sync_api import expect

from lab_helpers.model.objects import HOSTNAME, labels_of, name_of, node_of, taints_of
from tests.board.playground import template

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"


def pods_of(kube, app):
    return kube.list("Pod", "default", labelSelector=f"app={app}")


def rolled_out(board, workload, replicas):
    expect(board.pods(workload).filter(has_text="r2")).to_have_count(replicas)
    expect(board.board.locator(f"[data-pod^={workload}]")).to_have_count(replicas)


def test_label_and_cordon_follow_a_click_on_a_node(board, kube):
    node = board.node("worker-b2")
    node.get_by_role("button").first.click()
    board.fill({"Key": "rack", "Value": "r7"})
    board.press("Add label", "kubectl label node worker-b2 rack=r7 --overwrite")
    expect(node).to_contain_text("rack=r7")
    assert labels_of(kube.get("Node", "worker-b2"))["rack"] == "r7"
    board.press("Remove label", "kubectl label node worker-b2 rack-")
    expect(node).not_to_contain_text("rack")
    assert "rack" not in labels_of(kube.get("Node", "worker-b2"))

    board.fill({"Value": "not allowed"})
    board.press("Add label", "'rack=not allowed'")
    expect(board.outcome).to_contain_text('Invalid value: "not allowed": a valid label must')

    board.open("Cordon")
    board.press("Cordon", "kubectl cordon worker-b2")
    expect(node).to_contain_text("cordoned")
    assert kube.get("Node", "worker-b2")["spec"]["unschedulable"]
    board.press("Uncordon", "kubectl uncordon worker-b2")
    expect(node).not_to_contain_text("cordoned")
    assert "unschedulable" not in kube.get("Node", "worker-b2")["spec"]


def test_no_execute_shows_its_victims_then_replaces_them(board, kube):
    # On worker-c1, the only node of zone-c that web may use, the spread would forbid a replacement.
    victim = next(pod for pod in pods_of(kube, "web") if node_of(pod) != "worker-c1")
    node, suffix = node_of(victim), name_of(victim)[-5:]
    board.open("Taint")
    board.fill({"Node or zone": node, "Effect": "NoExecute"})
    expect(board.preview).to_contain_text(re.compile(f"Would evict at once: .*web…{suffix}"))
    expect(board.pod(victim)).to_have_attribute("data-threatened", "")
    assert taints_of(kube.get("Node", node)) == []

    board.record_sightings()
    board.set_pace("normal")
    board.press("Add taint", f"kubectl taint node {node} maintenance:NoExecute")
    board.expect_tense("behind")
    expect(board.tab("Timeline")).to_contain_text(
        re.compile(
            f"taint maintenance:NoExecute added to {node}.*"
            f"web…{suffix} evicted from {node} by the taint maintenance:NoExecute.*"
            rf"(web…\w{{5}}) created to replace web…{suffix}.*\1 scheduled on worker-"
        )
    )
    board.expect_tense("live")
    board.set_pace("off")
    expect(board.pods("web")).to_have_count(6)
    expect(board.node(node).locator(f"[data-ghost$='{suffix}']")).to_contain_text("evicted")
    assert node not in map(node_of, pods_of(kube, "web"))
    sightings = board.sightings()
    assert {seen["node"] for seen in sightings if seen["pod"] == name_of(victim)} == {node}
    assert any(seen["flying"] for seen in sightings)

    board.open("Taint")
    board.press("Remove taint", "maintenance:NoExecute-")
    expect(board.node(node)).not_to_contain_text("maintenance")
    assert taints_of(kube.get("Node", node)) == []


def test_drain_shows_its_victims_and_empties_the_node(board, kube):
    pod = min(pods_of(kube, "cache"), key=name_of)  # listed first, should the two share a node
    node = node_of(pod)
    board.open("Drain")
    board.fill({"Node or zone": node})
    expect(board.preview).to_contain_text(f"budget cache allows (1 now): cache…{name_of(pod)[-5:]}")
    board.press("Drain", f"kubectl drain {node} --ignore-daemonsets")
    expect(board.outcome).to_contain_text(f"{node} drained")
    expect(board.node(node).locator("[data-pod]")).to_have_count(0)
    assert kube.list("Pod", "default", fieldSelector=f"spec.nodeName={node}") == []


def test_a_zone_stops_counts_down_and_starts(board, kube):
    board.open("Stop or start")
    board.fill({"Node or zone": "all of zone-b"})
    expect(board.preview).to_contain_text("evicted after 300 s")
    board.press("Stop", "-l topology.kubernetes.io/zone=zone-b")
    for name in ("worker-b1", "worker-b2"):
        expect(board.node(name)).to_contain_text("NotReady")
        expect(board.node(name)).to_contain_text("unreachable:NoExecute")
        assert "NoExecute" in [taint["effect"] for taint in taints_of(kube.get("Node", name))]
    countdown = board.board.locator("[data-group=zone-b] .sl-countdown").first
    expect(countdown).to_have_text(re.compile(r"^(300|2\d\d)s$"))
    expect(countdown).not_to_have_text(countdown.inner_text())

    board.press("Start", "zone-b")
    expect(board.board.locator("[data-group=zone-b]")).not_to_contain_text("unreachable")
    expect(countdown).to_have_count(0)
    assert taints_of(kube.get("Node", "worker-b1")) == []


def test_scale_delete_and_roll_out(board, kube):
    board.open("Scale")
    board.fill({"Replicas": 3})
    board.press("Scale", "kubectl scale deployment web --replicas=3")
    expect(board.pods("web")).to_have_count(3)
    expect(board.caption).to_contain_text("by scaling down")
    assert kube.get("Deployment", "web")["spec"]["replicas"] == 3

    doomed = pods_of(kube, "batch")[1]
    board.open("Delete pod")
    board.pod(doomed).click()
    board.press("Delete pod", f"kubectl delete pod {name_of(doomed)}")
    expect(board.pod(doomed)).to_have_count(0)
    expect(board.pods("batch")).to_have_count(2)
    assert kube.get("Pod", name_of(doomed)) is None

    board.open("Roll out")
    board.fill({"maxSurge": 0, "maxUnavailable": "50%"})
    board.press("Set strategy", '"maxSurge": 0, "maxUnavailable": "50%"')
    expect(board.caption).to_contain_text("batch has a new rollout strategy")
    strategy = kube.get("Deployment", "batch")["spec"]["strategy"]["rollingUpdate"]
    assert strategy == {"maxSurge": 0, "maxUnavailable": "50%"}
    board.press("Roll out", "kubectl rollout restart deployment batch")
    rolled_out(board, "batch", 2)


def test_node_rules_send_batch_to_its_own_node(board, kube):
    board.open("nodeSelector")
    board.fill({"Workload": "batch"})
    board.button("+ Add rule").click()
    board.fill({"Value": "hdd"})
    board.press("Apply", '"disk": "hdd"')
    rolled_out(board, "batch", 2)
    assert template(kube, "batch")["nodeSelector"] == {"disk": "hdd"}

    board.open("Node affinity")
    board.button("+ Add rule").click()
    board.fill({"Key": HOSTNAME, "Values": "worker-c2"})
    board.press("Apply", '["worker-c2"]')
    expect(board.pods("batch", on="worker-c2").filter(has_text="r3")).to_have_count(2)
    assert REQUIRED in template(kube, "batch")["affinity"]["nodeAffinity"]

    board.open("Tolerations")
    expect(board.field("Key")).to_have_value("dedicated")
    board.fill({"Effect": "NoExecute", "tolerationSeconds": 5})
    board.press("Apply", '"tolerationSeconds": 5')
    expect(board.pods("batch", "waiting")).to_have_count(1)
    assert template(kube, "batch")["tolerations"][0]["tolerationSeconds"] == 5


def test_pod_rules_gather_and_spread(board, kube):
    board.open("Pod affinity")
    board.fill({"Workload": "batch"})
    board.button("+ Add rule").click()
    expect(board.field("Pods labelled")).to_have_value("app=batch")
    board.fill({"Kind": "podAffinity", "Pods labelled": "app=cache"})
    board.press("Apply", '"app": "cache"')
    rolled_out(board, "batch", 2)
    assert set(map(node_of, pods_of(kube, "batch"))) <= set(map(node_of, pods_of(kube, "cache")))

    board.open("Spread")
    board.fill({"Workload": "web"})
    expect(board.field("Pods labelled")).to_have_value("app=web")
    board.fill({"minDomains": 4})
    board.press("Apply", '"minDomains": 4')
    expect(board.pods("web", "waiting").first).to_be_visible()
    expect(board.board.locator(".sl-spread")).to_contain_text("the minimum counts as 0")
    assert template(kube, "web")["topologySpreadConstraints"][0]["minDomains"] == 4


def test_a_reset_that_has_to_wait_blocks_no_other_control(board, session, kube):
    with FileLock(session.cluster.home.path / "scene.lock"):  # as another kernel's check would
        board.open("Reset")
        board.press("Reset the lab", "lab.reset()")
        expect(board.outcome).to_contain_text("…")
        board.open("Cordon")
        board.press("Cordon", "worker-a1")
        expect(board.node("worker-a1")).to_contain_text("cordoned")
    board.open("Reset")
    expect(board.outcome).to_contain_text("the lab is back at its start")
    expect(board.node("worker-a1")).not_to_contain_text("cordoned")
    assert "unschedulable" not in kube.get("Node", "worker-a1")["spec"]
