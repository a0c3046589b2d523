"""Disks, devices, Jobs and prices in the recording, from what an embedded cluster really does."""

import re

import pytest

from lab_helpers.board.contract import Recording
from lab_helpers.model.marks import PRICE, SCENE
from lab_helpers.model.objects import ZONE, name_of, uid_of
from tests import builders
from tests.board.onlooker import Onlooker, explanation_at, frame_at
from tests.board.schema import validate
from tests.kube import test_claims as made


@pytest.fixture
def kube(cluster):
    return cluster.kube


@pytest.fixture
def onlooker(cluster):
    """Of a cluster with no workload."""
    cluster.mark({SCENE: ""})  # or, if a lab held it before, all would count as setting a scene
    with Onlooker(cluster) as onlooker:
        yield onlooker
        validate(onlooker.recording, Recording)


def explained(onlooker, pod, steps=None):
    onlooker.catch_up()
    steps = steps or onlooker.steps
    inspection = explanation_at(steps, "inspections", uid_of(pod))
    decision = explanation_at(steps, "decisions", uid_of(pod))["steps"]
    return inspection, {step["title"]: step for step in decision}


def only_disk(steps):
    (disk,) = frame_at(steps)["disks"].values()
    return disk["name"], disk["state"], disk["place"], disk["pods"]


def test_a_disk_from_its_claim_to_its_end(onlooker, kube):
    def user(name, **spec):
        return kube.create(builders.pod(name, volumes=builders.claim_volume("data"), **spec))

    kube.create(made.storage_class())
    claim = kube.create(made.claim())
    # Anti-affinity is a later filter than VolumeBinding, and leaves the first pod one node.
    for node in ("worker-a2", "worker-b1", "worker-b2", "worker-c1", "worker-c2"):
        kube.create(builders.pod(f"on-{node}", {"app": "noisy"}, nodeName=node))
    onlooker.catch_up()
    first = user("first", affinity=builders.pod_affinity("podAntiAffinity", "noisy"))
    asked = onlooker.wait_for("^worker-a1 chosen for claim data, which now waits for its disk$")
    assert only_disk(asked) == ("data", "unbound", "", [uid_of(first)])
    assert "`data` has its disk" in explained(onlooker, first)[1]["No node"]["text"]

    start, volume = len(onlooker.captions()), made.volume("zone-a")
    volume["spec"]["claimRef"]["uid"] = uid_of(claim)
    kube.create(volume)
    onlooker.wait_for("first scheduled")
    inspection, decision = explained(onlooker, first)
    assert only_disk(onlooker.steps) == ("data", "bound", "in zone-a", [uid_of(first)])
    assert len(decision["InterPodAffinity"]["out"]) == 5 and "VolumeBinding" not in decision
    assert inspection["refusals"]["worker-b1"]["brief"] == "Disk data is in zone-a."

    pinned = user("pinned", nodeName="worker-b1")
    assert frame_at(onlooker.wait_for("can't start"))["pods"][uid_of(pinned)]["trouble"]
    assert "`data`" in explained(onlooker, pinned)[0]["notes"][0]
    for name in ("pinned", "first"):
        kube.delete("Pod", name)
        onlooker.catch_up()
    assert only_disk(onlooker.steps) == ("data", "bound", "in zone-a", [])
    kube.delete("PersistentVolumeClaim", "data")
    assert only_disk(onlooker.wait_for("Released")) == ("data", "released", "in zone-a", [])
    kube.delete("PersistentVolume", "disk")
    assert frame_at(onlooker.wait_for("in zone-a deleted"))["disks"] == {}
    assert [c for c in onlooker.captions()[start:] if not re.match(r"\w+ (deleted|has s)", c)] == [
        "disk made in zone-a, for claim data",
        "first scheduled on worker-a1",
        "pinned created, and sent to worker-b1 by nodeName, without the scheduler",
        "pinned can't start on worker-b1: the node can't reach the disk data",
        "claim data deleted. It goes when no pod uses it",
        "disk data is Released, and stays in zone-a: its policy is Retain",
        "disk data in zone-a deleted",
    ]


def test_a_freed_disk_is_told_by_the_name_it_had_and_the_name_it_gets(onlooker, kube):
    volume = made.volume("zone-a")
    volume["spec"]["claimRef"]["uid"] = "of-a-deleted-claim"
    kube.create(volume)
    onlooker.wait_for("Released")
    kube.patch("PersistentVolume", "disk", {"spec": {"claimRef": None}})
    onlooker.wait_for("is free")
    assert onlooker.captions()[-1] == "disk data in zone-a is free for a new claim, as disk"


def test_a_device_goes_from_a_finished_job_to_the_pod_that_waited(onlooker, kube):
    gpus = made.gpus("worker-a1", "big"), made.gpus("worker-b1", "small")
    for obj in (made.gpu_class(made.model_is("big")), *gpus, made.template()):
        kube.create(obj)
    spec = {"resourceClaims": made.trainer("")["spec"]["resourceClaims"], "restartPolicy": "Never"}
    gates = [{"name": "example.com/gang"}]
    kube.create(builders.workload("train", "Job", schedulingGates=gates, **spec))
    created = onlooker.wait_for("blocked by a scheduling gate")
    view = frame_at(created)["pods"][created[-1]["about"][0]]
    assert view["gates"] == ["example.com/gang"]
    onlooker.catch_up()
    first = kube.patch("Pod", view["name"], {"spec": {"schedulingGates": None}})
    onlooker.wait_for("scheduled")
    devices = explained(onlooker, first)[1]["DynamicResources"]
    assert devices["out"]["worker-b1"] == "its free devices do not match"
    assert devices["out"]["worker-c1"] == "needs 1 device, 0 free"
    assert "we take its word" in devices["text"]

    second = kube.create(made.trainer("second"))
    onlooker.wait_for("second waits")
    inspection, decision = explained(onlooker, second)
    assert "0 of 7 nodes would take it" in inspection["headline"]
    assert len(decision["DynamicResources"]["out"]) == 6 and "Not known" not in decision
    kube.patch("Pod", name_of(first), {"status": {"phase": "Succeeded"}}, subresource="status")
    onlooker.wait_for("second scheduled")
    onlooker.wait_for("^Job train is complete$")

    # The scheduler's refusal says nothing of a device that has come free since.
    freed = explained(onlooker, second, onlooker.wait_for("freed"))[0]
    assert freed["refusals"]["worker-a1"]["unsure"]

    told = [re.sub(r"train-\w+", "train", c) for c in onlooker.captions()]
    assert [c for c in told if re.search("device |offers|gate |finished|ResourceClaim ", c)] == [
        "worker-a1 offers device gpu-0",
        "worker-b1 offers device gpu-0",
        "gate example.com/gang removed from train: the scheduler can now try it",
        "device gpu-0 on worker-a1 allocated to train",
        "train finished, and frees its room",
        "device gpu-0 on worker-a1 freed",
        "device gpu-0 on worker-a1 allocated to second",
    ]
    frame = onlooker.frame
    (held,), (free,) = (frame["nodes"][node]["devices"] for node in ("worker-a1", "worker-b1"))
    assert (held["model"], held["pods"], free["claim"]) == ("big", [uid_of(second)], None)
    assert frame["workloads"]["Job/default/train"]["note"] == "complete"


def test_a_node_arrives_and_leaves_with_its_price(onlooker, cluster):
    booting = "startup-taint.cluster-autoscaler.kubernetes.io/booting:NoSchedule"
    cluster.add_node("spot-1", {ZONE: "zone-a"}, [booting], annotations={PRICE: "0.1"})
    joined = onlooker.wait_for(r"^node spot-1 joined with a start-up taint: \$0\.10 an hour more$")
    view = frame_at(joined)["nodes"]["spot-1"]
    assert (view["phase"], view["price"]) == ("starting", 0.1)
    cluster.kube.create(builders.pod("guest", nodeName="spot-1"))
    onlooker.catch_up()
    cluster.remove_node("spot-1")
    onlooker.wait_for("guest deleted")
    assert onlooker.captions()[2:] == [
        "node spot-1 removed: $0.10 an hour less",
        "guest deleted from spot-1, which is gone. No controller will replace it",
    ]
