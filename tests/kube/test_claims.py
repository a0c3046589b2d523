"""On the embedded backend: settling, and the node agent, with volumes and devices."""

import pytest

from lab_helpers.course.summaries import summary
from lab_helpers.course.workload import Workload
from lab_helpers.kube import waking
from lab_helpers.kube.settle import settle
from lab_helpers.kube.waiting import wait_until
from lab_helpers.model.devices import devices_in, devices_of
from lab_helpers.model.objects import ARCH, ZONE, condition_of, is_ready, name_of, node_of
from tests.builders import claim_volume, container, pod, workload

DRIVER = "gpu.example.com"


def thing(api_version, kind, name, **body):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, **body}


def storage_class():
    fields = {"provisioner": "disk.example.com", "volumeBindingMode": "WaitForFirstConsumer"}
    return thing("storage.k8s.io/v1", "StorageClass", "zonal", **fields)


SIZE = {"accessModes": ["ReadWriteOnce"], "storageClassName": "zonal"}


def claim(name="data"):
    spec = SIZE | {"resources": {"requests": {"storage": "1Gi"}}}
    return thing("v1", "PersistentVolumeClaim", name, spec=spec)


def volume(zone, claim_name="data"):
    term = {"matchExpressions": [{"key": ZONE, "operator": "In", "values": [zone]}]}
    spec = SIZE | {
        "capacity": {"storage": "1Gi"},
        "csi": {"driver": "disk.example.com", "volumeHandle": "one"},
        "nodeAffinity": {"required": {"nodeSelectorTerms": [term]}},
        "claimRef": {"namespace": "default", "name": claim_name},
    }
    return thing("v1", "PersistentVolume", "disk", spec=spec)


def after(cluster, *objects):
    for obj in objects:
        cluster.kube.create(obj)
    return settle(cluster.kube, timeout=60)


def events_of(cluster, name):
    events = cluster.kube.list("Event", "default", fieldSelector=f"involvedObject.name={name}")
    return " ".join(event["message"] for event in events)


def waiting_reason(found):
    return found["status"]["containerStatuses"][0]["state"]["waiting"]["reason"]


def test_a_pod_that_waits_for_a_provisioner_is_at_rest_and_holds_its_room(cluster):
    big = {
        "containers": [container(cpu="600m")],
        "nodeSelector": {"kubernetes.io/hostname": "worker-a1"},
    }
    snapshot = after(
        cluster, storage_class(), claim(), pod("db", volumes=claim_volume("data"), **big)
    )
    notes = snapshot.get("PersistentVolumeClaim", "data")["metadata"]["annotations"]
    assert notes["volume.kubernetes.io/selected-node"] == "worker-a1"
    assert notes["volume.kubernetes.io/storage-provisioner"] == "disk.example.com"
    second = after(cluster, pod("second", **big)).get("Pod", "second")
    assert "Insufficient cpu" in condition_of(second, "PodScheduled")["message"]


@pytest.mark.parametrize(
    ("objects", "event"),
    [([], "failed to fetch PVC"), ([storage_class(), claim()], "PVC is not bound")],
)
def test_a_pinned_pod_does_not_start_without_its_volume(cluster, objects, event):
    pinned = pod("db", nodeName="worker-a1", volumes=claim_volume("data"))
    assert waiting_reason(after(cluster, *objects, pinned).get("Pod", "db")) == "ContainerCreating"
    assert event in events_of(cluster, "db")


def test_a_disk_serves_one_node_of_its_zone_at_a_time(cluster):
    def user(name, node):
        return pod(name, nodeName=node, volumes=claim_volume("data"))

    bound = claim()
    bound["spec"]["volumeName"] = "disk"
    after(cluster, storage_class(), volume("zone-a"), bound, user("first", "worker-a1"))
    others = user("beside", "worker-a1"), user("second", "worker-a2"), user("far", "worker-b1")
    running = {name_of(p) for p in after(cluster, *others).of_kind("Pod", "default") if is_ready(p)}
    assert running == {"first", "beside"}
    assert "Multi-Attach" in events_of(cluster, "second")
    assert "NodeAffinity check failed" in events_of(cluster, "far")
    for name in running:
        cluster.kube.delete("Pod", name)
    assert is_ready(after(cluster).get("Pod", "second"))


def test_touching_its_claim_makes_the_scheduler_try_a_pod_again(cluster, monkeypatch):
    monkeypatch.setattr(waking, "_OVERDUE_SECONDS", 0)
    waiting = after(cluster, claim(), pod("db", volumes=claim_volume("data"))).get("Pod", "db")
    attempt = condition_of(waiting, "PodScheduled") | {"lastProbeTime": waking.STAMP}
    cluster.kube.patch("Pod", "db", {"status": {"conditions": [attempt]}}, subresource="status")
    waker = waking.Waker(cluster.kube)

    def missing(snapshot):
        waker.wake_for_claims(waiting)
        return "an attempt" if waking.is_asked_again(snapshot.get("Pod", "db")) else None

    wait_until(cluster.kube, missing, timeout=60)


def test_a_stateful_set_makes_a_lost_claim_again(cluster):
    fields = {"volumeClaimTemplates": [claim()]}
    old = after(cluster, workload("db", "StatefulSet", fields=fields))
    cluster.kube.delete("PersistentVolumeClaim", "data-db-0")
    claims = [s.get("PersistentVolumeClaim", "data-db-0") for s in (old, after(cluster))]
    assert len({each["metadata"]["uid"] for each in claims}) == 2


def test_an_image_for_one_architecture_crashes_on_another(cluster):
    cluster.add_node("arm", {ARCH: "arm64"})
    containers = [container() | {"image": "registry.k8s.io/pause-amd64:3.10"}]
    pods = (pod(node, nodeName=node, containers=containers) for node in ("arm", "worker-a1"))
    snapshot = after(cluster, *pods)
    assert waiting_reason(snapshot.get("Pod", "arm")) == "CrashLoopBackOff"
    assert is_ready(snapshot.get("Pod", "worker-a1"))


def device_kind(kind, name, spec):
    return thing("resource.k8s.io/v1", kind, name, spec=spec)


def gpu_class(expression):
    return device_kind("DeviceClass", "gpu", {"selectors": [{"cel": {"expression": expression}}]})


def model_is(model):
    return f'device.attributes["{DRIVER}"].model == "{model}"'


def gpus(node, *models):
    devices = [
        {"name": f"gpu-{index}", "attributes": {"model": {"string": model}}}
        for index, model in enumerate(models)
    ]
    pool = {"name": node, "generation": 1, "resourceSliceCount": 1}
    spec = {"driver": DRIVER, "nodeName": node, "pool": pool, "devices": devices}
    return device_kind("ResourceSlice", node, spec)


def template():
    requests = [{"name": "gpu", "exactly": {"deviceClassName": "gpu"}}]
    return device_kind(
        "ResourceClaimTemplate", "gpu", {"spec": {"devices": {"requests": requests}}}
    )


def trainer(name, **spec):
    return pod(name, resourceClaims=[{"name": "gpu", "resourceClaimTemplateName": "gpu"}], **spec)


def test_settling_follows_each_way_in_which_a_device_comes_free(cluster):
    def state(*objects):
        snapshot = after(cluster, *objects)
        pods = snapshot.of_kind("Pod", "default")
        return {name_of(p): node_of(p) for p in pods if is_ready(p) and devices_of(snapshot, p)}

    assert state(trainer("one")) == {}  # the scheduler does not try it without its template
    assert state(template()) == {}
    assert state(gpu_class(model_is("big")), gpus("worker-a1", "small")) == {}
    assert state(gpus("worker-b1", "big")) == {"one": "worker-b1"}
    assert state(trainer("two")) == {"one": "worker-b1"}
    cluster.kube.delete("Pod", "one")
    assert state() == {"two": "worker-b1"}
    assert state(trainer("three")) == {"two": "worker-b1"}
    cluster.kube.patch("DeviceClass", "gpu", gpu_class(model_is("small")))
    assert state() == {"two": "worker-b1", "three": "worker-a1"}
    for name in ("two", "three"):
        cluster.kube.delete("Pod", name)
    snapshot = after(cluster)
    assert not snapshot.of_kind("ResourceClaim") and not any(d.claim for d in devices_in(snapshot))


def test_a_refusal_that_was_asked_for_again_carries_no_stamp(cluster):
    objects = gpu_class(model_is("big")), gpus("worker-a1", "small"), template(), trainer("one")
    attempt = condition_of(after(cluster, *objects).get("Pod", "one"), "PodScheduled")
    assert "cannot allocate all claims" in attempt["message"] and not attempt["lastProbeTime"]


def test_a_selector_that_can_not_be_evaluated_is_at_rest(cluster):
    broken = gpu_class(f'device.attributes["{DRIVER}"].colour == "red"')
    snapshot = after(cluster, broken, gpus("worker-a1", "big"), template(), trainer("one"))
    assert (
        "no such key: colour" in condition_of(snapshot.get("Pod", "one"), "PodScheduled")["message"]
    )
    assert summary(Workload.find(snapshot, "one")).endswith("selector ends in an error)")
    cluster.kube.patch("DeviceClass", "gpu", gpu_class(model_is("big")))
    assert is_ready(after(cluster).get("Pod", "one"))


def test_a_pod_with_a_device_is_waited_for_when_a_node_opens(cluster):
    objects = gpu_class("true"), gpus("worker-a1", "big"), template()
    after(cluster, *objects, trainer("one", nodeSelector={"pool": "gpu"}))
    cluster.kube.patch("Node", "worker-a1", {"metadata": {"labels": {"pool": "gpu"}}})
    assert is_ready(after(cluster).get("Pod", "one"))


def test_a_pinned_pod_gets_no_device(cluster):
    objects = gpu_class("true"), gpus("worker-a1", "big"), template()
    pinned = after(cluster, *objects, trainer("one", nodeName="worker-a1")).get("Pod", "one")
    assert waiting_reason(pinned) == "ContainerCreating"
