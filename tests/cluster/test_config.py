import pytest

from lab_helpers.cluster.config import load_config
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import ZONE

HEAD = "kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\n"
OWN = f"""{HEAD}nodes:
- role: control-plane
- role: worker
  labels: {{disk: ssd, generation: 5}}
- role: worker
  kubeadmConfigPatches:
  - |
    kind: JoinConfiguration
    nodeRegistration:
      taints: [{{key: gpu, effect: NoSchedule}}]
      kubeletExtraArgs: {{node-labels: "pool=gpu,rack=r1", register-with-taints: "a=b:NoExecute"}}
"""


def load(tmp_path, content):
    path = tmp_path / "kind.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_config(path)


def test_the_course_has_six_like_workers_in_three_zones():
    control_plane, *workers = load_config().nodes
    assert control_plane.taints and not any(worker.taints for worker in workers)
    assert [w.labels[ZONE] for w in workers] == [f"zone-{zone}" for zone in "aabbcc"]
    assert all(worker.allocatable == workers[0].allocatable for worker in workers)


def test_a_learners_config_gives_names_labels_and_taints(tmp_path):
    _, first, second = load(tmp_path, OWN).nodes
    assert (first.name, first.labels) == ("worker", {"disk": "ssd", "generation": "5"})
    assert (second.name, second.labels) == ("worker2", {"pool": "gpu", "rack": "r1"})
    assert [taint["key"] for taint in second.taints] == ["gpu", "a"]


def test_a_lone_control_plane_takes_pods_as_on_kind(tmp_path):
    (node,) = load(tmp_path, HEAD).nodes
    assert node.taints == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_saved_on_windows_reads_the_same(tmp_path, encoding):
    saved = OWN.replace("\n", "\r\n").encode(encoding)
    assert load(tmp_path, saved).nodes == load(tmp_path, OWN).nodes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "0 YAML documents"),
        ("kind: Pod", "`kind: Cluster`"),
        (OWN.replace("- role: worker\n  labels", "- role: master\n  labels"), "'master'"),
        (OWN.replace("role: control-plane", "role: worker"), "0 control-plane nodes"),
        (OWN.replace("ssd", "yes"), "disk of worker in quotes"),
        (OWN.replace("taints: [", "name: worker\n      taints: ["), "2 nodes are named worker"),
        (OWN.replace("nodes:", "node:"), "no field `node`"),
        (OWN.replace("  labels:", "  label:"), "no field `label`"),
        (OWN.replace("ssd", "very fast"), "disk=very fast"),
        (OWN.replace("NoSchedule", "Never"), "effect"),
        (OWN.replace("  labels", "\tlabels"), "line 6"),
    ],
)
def test_a_bad_config_names_the_cause(tmp_path, text, cause):
    with pytest.raises(SchedlabError) as raised:
        load(tmp_path, text)
    assert cause in str(raised.value)


def test_an_unknown_name_lists_the_configs():
    with pytest.raises(SchedlabError, match="one of: three-zones"):
        load_config("three-zone")
