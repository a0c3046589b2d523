"""What Tab offers in an `%%apply` cell. In these texts, `§` is the cursor."""

import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.completer import provisionalcompleter

from lab_helpers import open_lab, open_twin, sample_cluster
from lab_helpers.cluster import lifecycle
from lab_helpers.course import notebooks
from lab_helpers.course.catalog import all_labs
from lab_helpers.kube.waiting import poll
from lab_helpers.manifests.conform import KINDS
from lab_helpers.model.objects import HOSTNAME, PAUSE_IMAGE, ZONE, name_of
from lab_helpers.model.selectors import PREFERRED, REQUIRED
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.notebook.completion.cursor import find_cursor
from lab_helpers.notebook.completion.hook import register_completion
from lab_helpers.notebook.completion.suggestions import suggest
from tests.builders import node, pod, taint

CLUSTER = Snapshot(
    [
        node("a1", {"disk": "ssd", ZONE: "zone-a", "kubernetes.io/os": "linux", "cores": "3"}),
        node("b1", {"disk": "hdd", "fast": "true", "bare": ""}, [taint("team", "blue")]),
        node(
            "c1",
            taints=[taint("team", "red", "NoExecute"), taint("example.com/gpu", "true")],
            room={"example.com/gpu": "2", "hugepages-1Gi": "0"},
        ),
        pod("web", {"app": "web", "tier": "front"}),
        pod("dns", {"app": "dns"}, "kube-system", schedulerName="second"),
        {"kind": "Namespace", "metadata": {"name": "shop", "labels": {"env": "prod"}}},
        {"kind": "PriorityClass", "metadata": {"name": "system-node-critical"}},
        {"kind": "PriorityClass", "metadata": {"name": "urgent"}},
    ]
)
POD = "kind: Pod\nspec:\n  "
NODE_TERM = (
    f"affinity:\n    nodeAffinity:\n      {REQUIRED}:\n        nodeSelectorTerms:\n        - "
)
POD_TERM = f"affinity:\n    podAntiAffinity:\n      {REQUIRED}:\n        - "
SPREAD = "topologySpreadConstraints:\n    - "


def offered(text):
    cursor = find_cursor(text.replace("§", ""), text.index("§"))
    return [word.text for word in suggest(cursor, CLUSTER)] if cursor else []


def course_cells():
    """Starters and solutions."""
    books = [notebooks.read(lab.notebook) for lab in all_labs()]
    books += map(notebooks.solved, all_labs())
    sources = {cell.source for book in books for cell in notebooks.code_cells(book)}
    return sorted(s.removeprefix("%%apply\n") for s in sources if s.startswith("%%apply\n"))


def field_names(tree):
    """The keys of a composed document, apart from those that the author makes up."""
    if isinstance(tree, yaml.SequenceNode):
        for item in tree.value:
            yield from field_names(item)
    elif isinstance(tree, yaml.MappingNode):
        for key, value in tree.value:
            yield key
            if not re.fullmatch(
                "labels|matchLabels|annotations|nodeSelector|requests|limits", key.value
            ):
                yield from field_names(value)


def test_every_field_of_the_course_is_offered_where_it_stands():
    tried, missed = 0, []
    for text in course_cells():
        for tree in filter(None, yaml.compose_all(text)):
            if not any(key.value == "kind" and value.value in KINDS for key, value in tree.value):
                continue
            for key in field_names(tree):
                start, end = key.start_mark.index, key.end_mark.index
                cut_off, in_the_middle = f"{text[:start]}§", f"{text[: start + 2]}§{text[end:]}"
                for variant in (cut_off, in_the_middle):
                    tried += 1
                    if key.value not in [word.rstrip(": ") for word in offered(variant)]:
                        missed.append(variant)
    assert tried > 4000
    assert missed == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("§", ["apiVersion: ", "kind: ", "metadata: ", "spec: "]),
        ("kind: Pod\n§\nspec: {}", ["apiVersion: ", "metadata: "]),
        (
            "kind: Pod\nmetadata: {name: a}\n---\nkind: Job\n§",
            ["apiVersion: ", "metadata: ", "spec: "],
        ),
        ("kind: dep§", ["Deployment"]),
        ("apiVersion: policy/v1\nkind: §", ["PodDisruptionBudget"]),
        ("apiVersion: policy/v1\nkind: Dae§", ["DaemonSet"]),
        ("apiVersion: §\nkind: CronJob", ["batch/v1"]),
        ("apiVersion: app§", ["apps/v1"]),
        ("spec:\n  min§\nkind: PodDisruptionBudget", ["minAvailable: "]),
        ("spec:\n  repl§", ["replicas: "]),
        ("spec:\n  nodeS§", ["nodeSelector: "]),
        ("spec:\n  replicas: 2\n  nodeS§", []),
        ("spec:\n  template:\n    spec:\n      tol§", ["tolerations: "]),
        ("kind: Widget\nmetadata:\n  lab§", ["labels: "]),
        ("kind: Widget\nspec:\n  §", []),
        ("kind: List\nitems:\n- kind: Pod\n- kind: Job\n  spec:\n    para§", ["parallelism: "]),
        ('{"kind": "Pod", "spec": {"nodeN§', ['"nodeName": ']),
        ("kind: Pod\r\nspec:\r\n  nodeN§\r\n", ["nodeName: "]),
        ("kind: Pod # or Job\nspec: &s\n# note: x\n\n  nodeN§  # why", ["nodeName: "]),
        ("kind: Pod\n# sp§", []),
        ("kind: Pod\nspec:  # §", []),
        ("metadata:\n  annotations:\n    a: |\n      §", []),
        ("metadata:\n  annotations:\n    a: |\n      b: [\n  namesp§", ["namespace: "]),
        ("metadata: {namespace: §}", ["shop"]),
        ("kind: PersistentVolumeClaim\nspec: {resources: {requests: {§", ["storage: "]),
        ("kind: RuntimeClass\nscheduling:\n  nodeSelector: {disk: §", ["hdd", "ssd"]),
    ],
)
def test_in_a_manifest(text, expected):
    assert offered(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("affinity:\n    §", ["nodeAffinity: ", "podAffinity: ", "podAntiAffinity: "]),
        ("affinity:\n    nodeAffinity: §", [f"\n      {REQUIRED}: ", f"\n      {PREFERRED}: "]),
        ("affinity: §\n    nodeAffinity: {}", []),
        ("affinity: {nodeAffinity: req§", [f"{{{REQUIRED}: "]),
        ("nodeName: a1\n    §", []),
        ("nodeName: §", ["a1", "b1", "c1"]),
        ("nodeName:§", [" a1", " b1", " c1"]),
        ("nodeSelector: {disk:s§}", [" ssd"]),
        ("pri§", ["priorityClassName: "]),
        ("hostNetwork: §", ["true", "false"]),
        ("schedulerName: §", ["default-scheduler", "second"]),
        ("priorityClassName: §", ["urgent", "system-node-critical"]),
        ("priorityClassName: n§\n---\nkind: PriorityClass\nmetadata: {name: new}", ["new"]),
        ("containers:\n  - name: a\n    ima§", ["image: ", "imagePullPolicy: "]),
        ("containers:\n  - name: a\n  nodeN§", ["nodeName: "]),
        ("containers:\n  - image: registry.k8s.io/pause:§", [PAUSE_IMAGE]),
        ("containers:\n  - resources: {limits: {cpu: 1, §", ["memory: ", "example.com/gpu: "]),
        ("nodeSelector:\n    topology.kubernetes.io/z§", [f"{ZONE}: "]),
        ("nodeSelector:\n    zone§", [f"{ZONE}: "]),
        (f"nodeSelector: {{{ZONE}: zone-§}}", ["zone-a"]),
        ("nodeSelector: {disk: ssd, dis§", []),
        ("nodeSelector: {disk: ssd,\n    fast: §}", ['"true"']),
        ("nodeSelector: {cores: §", ['"3"']),
        ("nodeSelector: {bare: §", ['""']),
        ("nodeSelector: {disk: 's§'}", ["'ssd'"]),
        ("nodeSelector: {disk: ssd\n  nodeN§", ["nodeName: "]),
        (f"{NODE_TERM}matchExpressions:\n          - {{key: d§", ["disk"]),
        (f"{NODE_TERM}matchExpressions: [{{key: disk, operator: N§", ["NotIn"]),
        (f"{NODE_TERM}matchExpressions: [{{values: [s§], key: disk}}]", ["ssd"]),
        (f"{NODE_TERM}matchExpressions: [{{key: disk, values: [ssd, §", ["hdd"]),
        (f"{NODE_TERM}matchExpressions: [{{key: disk, values: §", ["[hdd]", "[ssd]"]),
        (
            f"{NODE_TERM}matchExpressions:\n          - key: disk\n"
            "            values:\n            - s§",
            ["ssd"],
        ),
        (f"{NODE_TERM}matchFields: [{{key: §", ["metadata.name"]),
        (f"{NODE_TERM}matchFields: [{{values: [a§", ["a1"]),
        (f"{POD_TERM}labelSelector:\n            matchLabels: {{§", ["app: ", "tier: "]),
        (f"{POD_TERM}labelSelector: {{matchLabels: {{app: §", ["web"]),
        (
            f"{POD_TERM}{{namespaceSelector: {{}}, labelSelector: {{matchLabels: {{app: §",
            ["dns", "web"],
        ),
        (
            f"{POD_TERM}labelSelector: {{matchLabels: {{app: §\nmetadata: {{labels: {{app: new}}}}",
            ["new", "web"],
        ),
        (f"{POD_TERM}namespaceSelector: {{matchLabels: {{§", ["env: "]),
        (f"{POD_TERM}namespaces: [§", ["shop"]),
        (f"{SPREAD}whenUnsatisfiable: §", ["DoNotSchedule", "ScheduleAnyway"]),
        (f"{SPREAD}matchLabelKeys: [§", ["app", "tier"]),
        ("tolerations:\n    - {key: t§", ["team"]),
        ("tolerations:\n    - {value: red, key: §}", ["team"]),
        ("tolerations:\n    - {key: team, value: §", ["blue", "red"]),
        ("tolerations:\n    - {key: team, effect: NoExecute, value: §", ["red"]),
        ("tolerations:\n    - {key: team, operator: Exists, value: §", []),
        ("tolerations:\n    - {key: other, value: §", []),
        ("tolerations:\n  - key: team\n  - key: example.com/gpu\n    value: §", ['"true"']),
        ("tolerations:\n  - effect: §\n    key: team\n    value: red", ["NoExecute"]),
        ("tolerations:\n  - key: team\n    effect: P§", ["PreferNoSchedule"]),
        ("tolerations:\n  - effect: §", ["NoSchedule", "PreferNoSchedule", "NoExecute"]),
        ("tolerations:\n  - key: unre§", ["node.kubernetes.io/unreachable"]),
        ("tolerations:\n  - operator: §", ["Equal", "Exists"]),
        ("tolerations:\n    k§", ["- key: "]),
        ("tolerations:\n    - key: team\n    k§", ["- key: "]),
        ("tolerations: k§", ["\n    - key: "]),
    ],
)
def test_in_a_pods_spec(text, expected):
    assert offered(POD + text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("§", ["containers: ", "nodeSelector: ", "affinity: ", "tolerations: "]),
        ("tolerations:\n  -§", [" key: ", " operator: ", " value: ", " effect: "]),
        (f"{SPREAD}§", ["maxSkew: ", "topologyKey: ", "whenUnsatisfiable: ", "labelSelector: "]),
        (f"{SPREAD}topologyKey: §", [HOSTNAME, ZONE, "bare"]),
    ],
)
def test_what_matters_comes_first(text, expected):
    assert offered(POD + text)[: len(expected)] == expected


PIECES = [*"{}[],:-#|'\"&!*\n\n\t\0", " ", "  ", ": ", "- ", "---", "\n  ", "\n    ", POD, SPREAD]
PIECES += ["kind", "items", "spec", "values", "key", "tolerations", "nodeSelector", "labelSelector"]
scraps = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@given(scraps, scraps)
def test_any_text_gets_an_answer_that_replaces_only_the_cursors_word(before, after):
    if cursor := find_cursor(before + after, len(before)):
        suggest(cursor, CLUSTER)
        assert cursor.start <= len(before) <= cursor.end
        assert "\n" not in (before + after)[cursor.start : cursor.end]


def completed(shell, text):
    """The cell as each of IPython's suggestions would leave it."""
    offset, text = text.index("§"), text.replace("§", "")
    with provisionalcompleter():
        found = list(shell.Completer.completions(text, offset))
    return [text[: each.start] + each.text + text[each.end :] for each in found]


def test_ipython_offers_python_only_outside_the_yaml(shell):
    register_completion(shell.Completer, lambda: CLUSTER)
    assert completed(shell, "%%apply\nkind: Pod\npri§") == []
    assert completed(shell, "%%scheduler\npri§") == []
    assert "%%time\nprint" in completed(shell, "%%time\npri§")
    assert "print" in completed(shell, "pri§")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("nodeS§lector: {}", "nodeSelector: {}"),
        ("nodeSelector: {disk: s§dd, a: b}", "nodeSelector: {disk: ssd, a: b}"),
        ('nodeSelector: {fast: "t§"}', 'nodeSelector: {fast: "true"}'),
    ],
)
def test_a_suggestion_replaces_the_whole_word(shell, text, expected):
    register_completion(shell.Completer, lambda: CLUSTER)
    assert completed(shell, f"\n%%apply\n{POD}{text}") == [f"\n%%apply\n{POD}{expected}"]


def test_a_lab_offers_a_label_that_was_just_added(shell, cluster, tiny):
    open_lab("tiny")
    cluster.kube.patch("Node", "worker-a1", {"metadata": {"labels": {"shelf": "7"}}})
    cell = f"%%apply\n{POD}nodeSelector: {{shelf: "
    poll(lambda: completed(shell, f"{cell}§") == [f'{cell}"7"'], "the label to be offered")


@pytest.mark.cluster
def test_a_twin_offers_its_nodes_and_still_answers_when_it_is_down(shell, home):
    cell = f"%%apply\n{POD}nodeName: "
    twin = open_twin(sample_cluster(), backend="embedded")
    try:
        names = {cell + name_of(each) for each in sample_cluster().nodes}
        poll(lambda: set(completed(shell, f"{cell}§")) == names, "the nodes to be offered")
        lifecycle.down(home.twin)
        assert completed(shell, "%%apply\nki§") == ["%%apply\nkind: "]
    finally:
        twin.close()
