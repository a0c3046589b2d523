import gzip
import json
import re
from pathlib import Path

import pytest
import yaml

from lab_helpers import SchedlabError, explain, read_dump
from lab_helpers.manifests import limits
from lab_helpers.manifests.dumps import blaming_the_dump
from tests.builders import node, pod

CASE = Path(__file__).parents[1] / "scheduler/cases/spread-two-constraints-local-volume"
YAML = (CASE / "cluster.yaml").read_text()
LIST = yaml.safe_load(YAML)
ITEMS = LIST["items"]
JSON = json.dumps(LIST, indent=4)
NODES = [item for item in ITEMS if item["kind"] == "Node"]
OTHERS = [item for item in ITEMS if item["kind"] != "Node"]
NEEDLESS = [
    {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "x"}, "items": "data"},
    {"apiVersion": "longhorn.io/v1beta2", "kind": "Node", "metadata": {"name": "node-9"}},
    {"apiVersion": "v1", "kind": "Status"},
]


def listing(items, kind="List"):
    return {"apiVersion": "v1", "items": items, "kind": kind}


def without_kinds(items):
    return [{k: v for k, v in item.items() if k not in ("kind", "apiVersion")} for item in items]


@pytest.fixture
def read(tmp_path):
    def read(*contents):
        paths = [tmp_path / f"dump{index}" for index in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_dump(*paths)

    return read


FORMS = {
    "JSON": [JSON],
    "a bare array": [json.dumps(ITEMS)],
    "JSON lines": ["\n".join(map(json.dumps, ITEMS))],
    "YAML documents": [f"# saved\n---\n{yaml.safe_dump_all(ITEMS)}---\n"],
    "flow YAML": [yaml.safe_dump(LIST, default_flow_style=True)],
    "appended YAML": [yaml.safe_dump(listing(NODES)) + yaml.safe_dump(listing(OTHERS))],
    "appended JSON": [json.dumps(listing(NODES)) + json.dumps(listing(OTHERS))],
    "two files": [yaml.safe_dump(listing(OTHERS)), json.dumps(listing(NODES))],
    "overlapping files": [YAML, JSON],
    "a NodeList": [json.dumps(listing(without_kinds(NODES), "NodeList")), json.dumps(OTHERS)],
    "CRLF": [YAML.replace("\n", "\r\n")],
    "pasted from a chat": ["```yaml\n" + YAML.replace(": ", ":\xa0") + "```\n"],
    "a remark above JSON": [f"// from prod\n{JSON}"],
    "a BOM": [JSON.encode("utf-8-sig")],
    "UTF-16": [YAML.replace("\n", "\r\n").encode("utf-16")],
    "UTF-16 without a BOM": [JSON.encode("utf-16-be")],
    "UTF-32": [YAML.encode("utf-32")],
    "UTF-32 without a BOM": [JSON.encode("utf-32-le")],
    "a foreign code page": [f"# 本番のノード、一覧\n{YAML}".encode("shift_jis")],
    "a trailing tab": [YAML.replace("kind: Node\n", "kind: Node\t\n")],
    "a trailing comma": [JSON.removesuffix("}") + ",}"],
    "a code page": [f"# café\n{YAML}".encode("cp1252")],
    "needless kinds": [json.dumps(listing(NEEDLESS + ITEMS))],
    "bulk JSON": [JSON + " " * limits.SMALL_TEXT],
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_answer(read, form):
    expected = explain(read(YAML), "subject").to_json()
    assert len(expected["nodes"]) == 4
    assert explain(read(*FORMS[form]), "subject").to_json() == expected


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
TOWER = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 300))
REFUSED = {
    "a table": ("NAME   READY   STATUS\nweb    1/1     Running\n", "holds a table"),
    "a UTF-16 table": ("NAMESPACE   NAME\r\nx   y\r\n".encode("utf-16"), "holds a table"),
    "describe": ("Name:         web\nNamespace:    default\n", "kubectl describe"),
    "an error": ("Error from server (Forbidden): nodes is forbidden\n", "a message from kubectl"),
    "nothing": ("\n", "is empty"),
    "prose": ("hello there", "where an object should be"),
    "binary": (bytes(range(256)) * 4, "not a text file"),
    "no nodes": (json.dumps(listing(OTHERS)), "no nodes"),
    "one page": (json.dumps(LIST | {"metadata": {"continue": "abc"}}), "first page"),
    "broken JSON": (JSON.replace('"items": [', '"items": [}', 1), "not valid JSON at line 3"),
    "a pasted prompt": (f"$ kubectl get nodes -o json\n{JSON}", "line 1, is a shell prompt"),
    "a tab": (YAML.replace("\n  ", "\n\t", 1), "spaces, not tabs"),
    "half a character": (JSON.encode("utf-16")[:999], "in the middle of a character"),
    "deep JSON": ("[" * 100_000, "nested more than 200"),
    "fairly deep JSON": ("[" * 300 + "]" * 300, "nested more than 200"),
    "deep YAML": ("a: " + "[" * 100_000, "nested more than 200"),
    "deep aliases": (TOWER, "nested more than 200"),
    "many aliases": (BOMB, "aliases that expand"),
    "a cycle": ("a: &a [*a]", "alias `*a`"),
}


@pytest.mark.parametrize("form", REFUSED)
def test_what_is_no_dump_gets_its_cause_and_the_command(read, form):
    content, cause = REFUSED[form]
    with pytest.raises(SchedlabError, match=re.escape(cause)) as refusal:
        read(content)
    assert limits.DUMP_COMMAND in str(refusal.value)


@pytest.mark.parametrize("text", [JSON, json.dumps(LIST), YAML], ids=["JSON", "compact", "YAML"])
def test_a_dump_that_is_cut_off_anywhere_says_so(read, text):
    for length in range(30, len(text) - 2, 37):
        with pytest.raises(SchedlabError, match="cut off"):
            read(text[:length])


def test_files_that_cannot_be_read(read, tmp_path, monkeypatch):
    with pytest.raises(SchedlabError, match="No such file"):
        read_dump(tmp_path / "missing")
    with pytest.raises(SchedlabError, match="compressed"):
        read(gzip.compress(JSON.encode()))
    monkeypatch.setattr(limits, "MAX_BYTES", 100)
    with pytest.raises(SchedlabError, match="which is the limit"):
        read(JSON)


BY_HAND = """
kind: Node
metadata: {name: small, labels: &labels {version: 1.10, gpu: true, gen: 5, spot: no}}
status: {allocatable: {cpu: 0.5, memory: 1e9, pods: 10}}
---
kind: Node
metadata: {name: large, labels: {<<: *labels, extra: }}
spec:
status: {capacity: {cpu: 4, memory: 8Gi, pods: 10}}
---
kind: Node
metadata: {name: unknown, labels: *labels}
---
kind: Deployment
metadata: {name: web}
spec:
  template:
    spec: &spec
      nodeSelector: {version: "1.10", gpu: "true", gen: "5", spot: "no"}
      containers:
      - resources: {limits: {cpu: 1}}
"""


@pytest.mark.parametrize(
    ("more", "target"),
    [("", "deployment/web"), ("---\n{kind: Pod, metadata: {name: p}, spec: *spec}", "p")],
)
def test_a_dump_that_was_written_by_hand(read, more, target):
    report = explain(read(BY_HAND + more), target)
    verdict = report.explanation.verdict
    assert (verdict.feasible, verdict.undecided) == (["large"], ["unknown"])
    assert "requests 1 cpu; the node has 500m free" in verdict.node("small").failures[0].detail
    assert ("holds no pods" in report.text()) == (not more)


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ({"tolerations": {"key": "a"}}, "`spec.tolerations` is a mapping, but must be a list"),
        ({"tolerations": [{"effect": "Noschedule"}]}, '`spec.tolerations[0].effect` is "Nosch'),
        ({"overhead": {"memory": "1GB"}}, '`spec.overhead.memory` is "1GB", but must be a quan'),
        ({"containers": None}, "`spec.containers` is missing"),
    ],
)
def test_a_field_of_the_wrong_shape_is_named(read, spec, complaint):
    with pytest.raises(SchedlabError, match=re.escape(f"Pod p: {complaint}")):
        read(json.dumps([node("n"), pod("p", **spec)]))


def test_a_bad_pod_in_bulk_json_is_named_once_it_matters(read):
    objects = [node("n"), pod("p"), pod("bad", nodeName="n", containers=["main"])]
    snapshot = read(json.dumps(objects) + " " * limits.SMALL_TEXT)
    with pytest.raises(SchedlabError, match="Pod bad"), blaming_the_dump(snapshot):
        explain(snapshot, "p").text()


def test_of_two_copies_the_newer_wins_in_either_order(read):
    old, new = node("n"), node("n", unschedulable=True)
    old["metadata"]["resourceVersion"], new["metadata"]["resourceVersion"] = "9", "10"
    for order in ([old, new], [new, old]):
        assert read(json.dumps(order)).nodes[0]["spec"]["unschedulable"]


def test_a_repeated_key_is_read_as_kubectl_reads_it_and_noted(read):
    snapshot = read("kind: Node\nmetadata:\n  name: a\n  name: b\n")
    assert snapshot.get("Node", "b")
    assert "line 4: `name` appears twice" in snapshot.notes[0]


@pytest.mark.parametrize("kind", ["node", "Node.", "Nodes", "\uff2e\uff4f\uff44\uff45", "Ndoe"])
def test_an_object_of_a_misspelt_kind_is_not_left_out_in_silence(read, kind):
    snapshot = read(json.dumps([node("a"), node("b") | {"kind": kind}, *NEEDLESS, pod("p")]))
    [note] = snapshot.notes
    assert f"{kind} b was left out" in note
    assert "`kind: Node`" in note


def test_fields_that_no_rule_reads_may_be_of_any_release_or_shape(read):
    unread = {"workloadRef": {"name": "gang"}, "dnsPolicy": "Newer", "hostAliases": "none"}
    status = {"phase": "Newer", "containerStatuses": [{"name": "main"}]}
    owners = {"ownerReferences": [{"kind": "Job", "name": "j"}]}
    written = pod("p", status=status, metadata=owners, **unread)
    namespace = {"kind": "Namespace", "metadata": {"name": "default"}, "status": "Active"}
    stored = read(json.dumps([node("n"), namespace, written])).get("Pod", "p")
    assert stored["spec"].items() >= unread.items()
    assert stored["status"] == status
