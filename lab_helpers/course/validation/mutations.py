"""Changes to a solution's workload: some keep it sound, and some don't.

Each function yields a name and a changed copy, once for each place where it applies.
"""

import copy
from collections.abc import Callable, Iterator
from functools import reduce
from operator import getitem
from typing import Any

from lab_helpers.course.spec_parts import expression
from lab_helpers.course.workload import Workload
from lab_helpers.model.objects import HOSTNAME, PAUSE_IMAGE, Obj, labels_of, name_of
from lab_helpers.model.selectors import PREFERRED, REQUIRED, pod_selecting_terms
from lab_helpers.model.workloads import pod_spec_path

Mutated = Iterator[tuple[str, Obj]]
Path = tuple[str, ...]  # from the pod's spec

INIT_CONTAINER = "an init container"
_NODE_TERMS = ("affinity", "nodeAffinity", REQUIRED, "nodeSelectorTerms")
_SPREADS = ("topologySpreadConstraints",)
_POD_RULES = [
    ("affinity", kind, when)
    for kind in ("podAffinity", "podAntiAffinity")
    for when in (REQUIRED, PREFERRED)
]
_RULE_LISTS = [
    *_POD_RULES,
    _SPREADS,
    ("tolerations",),
    ("affinity", "nodeAffinity", PREFERRED),
    _NODE_TERMS,
]


def _spec(obj: Obj) -> Obj:
    spec: Obj = reduce(getitem, pod_spec_path(obj["kind"]), obj)
    return spec


def _at(spec: Obj, path: Path) -> Any:
    return reduce(lambda inner, key: inner.get(key) or {}, path, spec) or []


def _changed(name: str, obj: Obj, change: Callable[[Obj], object]) -> Mutated:
    """`change` edits the pod's spec. If it finds nothing to edit, there is no mutation."""
    mutated = copy.deepcopy(obj)
    change(_spec(mutated))
    if mutated != obj:
        yield name, mutated


def _with(name: str, obj: Obj, **fields: object) -> Mutated:
    return _changed(name, obj, lambda spec: spec.update(fields))


def _selector_as_affinity(spec: Obj) -> None:
    if pairs := spec.pop("nodeSelector", None):
        affinity = spec.setdefault("affinity", {}).setdefault("nodeAffinity", {})
        for term in affinity.setdefault(REQUIRED, {"nodeSelectorTerms": [{}]})["nodeSelectorTerms"]:
            more = [expression(key, "In", value) for key, value in pairs.items()]
            term["matchExpressions"] = term.get("matchExpressions", []) + more


def _node_expressions(spec: Obj) -> list[Obj]:
    return [each for term in _at(spec, _NODE_TERMS) for each in term.get("matchExpressions", ())]


def sound_mutations(obj: Obj) -> Mutated:
    def pause(spec: Obj) -> None:
        spec["terminationGracePeriodSeconds"] = 60
        spec["containers"][0]["lifecycle"] = {"preStop": {"sleep": {"seconds": 20}}}

    def prepare(spec: Obj) -> None:
        tiny = {"requests": {"cpu": "1m", "memory": "1Mi"}}
        first = {"name": "prepare", "image": PAUSE_IMAGE, "resources": tiny}
        spec["initContainers"] = [first, *spec.get("initContainers", ())]

    def split_lists(spec: Obj) -> None:
        for term in list(terms := _at(spec, _NODE_TERMS)):
            expressions = term.get("matchExpressions", ())
            for each in (e for e in expressions if e["operator"] == "In" and e["values"][1:]):
                rest, each["values"] = each["values"][1:], each["values"][:1]
                twin = [e | {"values": rest} if e is each else e for e in expressions]
                terms.append(copy.deepcopy(term | {"matchExpressions": twin}))

    def spell_out(spec: Obj) -> None:
        for selector in filter(None, (t.get("labelSelector") for t in pod_selecting_terms(spec))):
            more = [expression(k, "In", v) for k, v in selector.pop("matchLabels", {}).items()]
            selector["matchExpressions"] = selector.get("matchExpressions", []) + more

    def reverse(spec: Obj) -> None:
        for path in _RULE_LISTS:
            _at(spec, path).reverse()

    linux = _spec(obj).get("nodeSelector", {}) | {"kubernetes.io/os": "linux"}
    yield from _changed("a preStop pause", obj, pause)
    yield from _changed(INIT_CONTAINER, obj, prepare)
    yield from _with("Linux only", obj, nodeSelector=linux)
    yield from _changed("nodeSelector as affinity", obj, _selector_as_affinity)
    yield from _changed("a term for each value", obj, split_lists)
    yield from _changed("matchLabels as expressions", obj, spell_out)
    yield from _changed("the rules in reverse", obj, reverse)
    labelled = copy.deepcopy(obj)
    metadata = labelled["spec"].get("template", labelled).setdefault("metadata", {})
    metadata["labels"] = metadata.get("labels", {}) | {"example.com/owner": "platform"}
    yield "one more label", labelled


def unsound_mutations(obj: Obj, solved: Workload) -> Mutated:
    yield from _other_nodes(obj, solved)
    yield from _weaker_rules(obj)
    yield from _other_kinds(obj)
    if obj["kind"] in ("Pod", "DaemonSet"):
        return
    everything = [*_spec(obj).get("tolerations", ()), {"operator": "Exists"}]
    yield from _with("tolerate-all", obj, tolerations=everything)
    yield from _with("a system class", obj, priorityClassName="system-cluster-critical")
    yield from _with("nodeName", obj, nodeName=min(solved.allowed_nodes))
    size = "parallelism" if obj["kind"] == "Job" else "replicas"
    yield "one replica fewer", obj | {"spec": obj["spec"] | {size: solved.replicas - 1}}


def _other_nodes(obj: Obj, solved: Workload) -> Mutated:
    """Most of these pick the same nodes today."""
    plain = copy.deepcopy(obj)
    _selector_as_affinity(_spec(plain))
    for index, each in enumerate(_node_expressions(_spec(plain))):
        key = each["key"]
        known = {labels_of(node).get(key, "") for node in solved.snapshot.nodes}
        others = sorted(known - {"", *each.get("values", ())})

        def complement(spec: Obj, index: int = index, others: list[str] = others) -> None:
            chosen = _node_expressions(spec)[index]
            chosen.update(operator="NotIn" if others else "Exists", values=others)

        def drop(spec: Obj, index: int = index) -> None:
            _node_expressions(spec)[index].update(expression(HOSTNAME, "Exists") | {"values": []})

        if each["operator"] == "In":
            yield from _changed(f"the complement for {key}", plain, complement)
        yield from _changed(f"no rule for {key}", plain, drop)

    def name_them(spec: Obj) -> None:
        if terms := _at(spec, _NODE_TERMS):
            terms[:] = [{"matchExpressions": [expression(HOSTNAME, "In", *solved.allowed_nodes)]}]

    yield from _changed("the nodes by name", plain, name_them)


def _weaker_rules(obj: Obj) -> Mutated:
    for path in _RULE_LISTS[:-1]:
        what = " ".join(path[1:] or path).replace("DuringSchedulingIgnoredDuringExecution", "")
        for index in range(len(_at(_spec(obj), path))):

            def drop(spec: Obj, path: Path = path, index: int = index) -> None:
                del _at(spec, path)[index]

            yield from _changed(f"without {what} {index + 1}", obj, drop)

    def soften(spec: Obj) -> None:
        for spread in _at(spec, _SPREADS):
            spread["whenUnsatisfiable"] = "ScheduleAnyway"
            spread.pop("minDomains", None)  # which only a hard one may have
        for rules in (_at(spec, path[:2]) or {} for path in _POD_RULES):
            soft = [{"weight": 100, "podAffinityTerm": term} for term in rules.pop(REQUIRED, ())]
            if soft:
                rules[PREFERRED] = rules.get(PREFERRED, []) + soft

    def look_elsewhere(spec: Obj) -> None:
        for term in pod_selecting_terms(spec):
            if "maxSkew" not in term:
                term["namespaces"] = ["elsewhere"]

    yield from _changed("soft rules", obj, soften)
    yield from _changed("another namespace", obj, look_elsewhere)
    yield from _changed("no priority class", obj, lambda spec: spec.pop("priorityClassName", None))


def _other_kinds(obj: Obj) -> Mutated:
    own_labels = {"metadata": {"labels": {"app": name_of(obj)}}}
    template = obj["spec"].get("template", own_labels | {"spec": obj["spec"]})
    if obj["kind"] == "Job":  # whose pods need no label, and must not always restart
        template = own_labels | {"spec": template["spec"] | {"restartPolicy": "Always"}}
    if claims := obj["spec"].get("volumeClaimTemplates"):  # which only a StatefulSet can have
        volumes = [{"name": name_of(claim), "emptyDir": {}} for claim in claims]
        volumes += template["spec"].get("volumes", [])
        template = template | {"spec": template["spec"] | {"volumes": volumes}}
    if obj["kind"] != "Pod":
        metadata = obj["metadata"] | {"labels": labels_of(template)}
        yield "a bare Pod", template | {"apiVersion": "v1", "kind": "Pod", "metadata": metadata}
    spec = {
        "replicas": obj["spec"].get("replicas", obj["spec"].get("parallelism", 1)),
        "selector": {"matchLabels": labels_of(template)},
        "template": template,
    }
    other = "StatefulSet" if obj["kind"] == "Deployment" else "Deployment"
    yield f"a {other}", obj | {"apiVersion": "apps/v1", "kind": other, "spec": spec}
