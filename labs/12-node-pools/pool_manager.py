"""A stand-in for whatever manages a pool: it keeps the pool's nodes as their definition says.

The definition is a ConfigMap. Labels and taints that it never listed are left alone.
"""

import json
import os
import re
from pathlib import Path

from lab_helpers.errors import SchedlabError
from lab_helpers.kube.client import MERGE_PATCH, Kube
from lab_helpers.kube.errors import ApiError, Unreachable
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.objects import Obj, annotations_of, labels_of, name_of, taints_of
from lab_helpers.model.resources import RESOURCES
from lab_helpers.model.taints import parse_taint

DEFINITION = "reserve-pool"
# On a node. The count is a label so that the board shows it: a repair is too quick to see.
MANAGED_BY = "example.com/managed-by"
APPLIED = "example.com/applied"
REPAIRS = "repairs"
# On the definition. Whoever sets ASKED finds it in ANSWERED once a later pass has finished.
ASKED = "example.com/asked"
ANSWERED = "example.com/answered"
PROBLEM = "example.com/problem"
_CONFLICT = 409


def listed(definition: Obj, key: str) -> list[str]:
    return re.findall(r"[^,\s]+", definition.get("data", {}).get(key, ""))


def wanted_by(definition: Obj) -> Obj:
    labels = {}
    for pair in listed(definition, "labels"):
        key, equals, labels[key] = pair.partition("=")
        if not equals:
            raise SchedlabError(f"The label {pair!r} has no value. Write it as key=value.")
    return {"labels": labels, "taints": list(map(parse_taint, listed(definition, "taints")))}


def tend(kube: Kube, node: Obj, wanted: Obj) -> None:
    """What was applied last time tells a label that the definition dropped from somebody else's."""
    applied = json.loads(annotations_of(node).get(APPLIED, "null")) or {"labels": {}, "taints": []}
    ours = {(t["key"], t["effect"]) for t in (*applied["taints"], *wanted["taints"])}
    has_labels = wanted["labels"].items() <= labels_of(node).items()
    if applied == wanted and has_labels and all(t in taints_of(node) for t in wanted["taints"]):
        return
    labels = dict.fromkeys(applied["labels"]) | wanted["labels"]
    if applied == wanted:
        count = labels_of(node).get(REPAIRS, "")
        labels[REPAIRS] = str(int(count) + 1 if count.isdecimal() else 1)
    others = [t for t in taints_of(node) if (t["key"], t["effect"]) not in ours]
    metadata = {
        "resourceVersion": node["metadata"]["resourceVersion"],  # others write taints too
        "labels": labels,
        "annotations": {MANAGED_BY: f"configmap/{DEFINITION}", APPLIED: json.dumps(wanted)},
    }
    kube.send(
        "PATCH",
        RESOURCES["Node"].path(name=name_of(node)),
        query={"fieldManager": "pool-manager"},
        body={"metadata": metadata, "spec": {"taints": [*others, *wanted["taints"]]}},
        content_type=MERGE_PATCH,
    )


def reconcile(kube: Kube) -> None:
    definition = kube.get("ConfigMap", DEFINITION)
    if definition is None:
        return
    problem = None
    try:
        wanted = wanted_by(definition)
        for node in kube.list("Node"):
            if name_of(node) in listed(definition, "nodes"):
                tend(kube, node, wanted)
    except SchedlabError as error:
        if isinstance(error, Unreachable) or getattr(error, "status", None) == _CONFLICT:
            raise
        problem = str(error)
    marks = annotations_of(definition)
    status = {ANSWERED: marks.get(ASKED), PROBLEM: problem}
    if any(marks.get(key) != value for key, value in status.items()):
        kube.patch("ConfigMap", DEFINITION, {"metadata": {"annotations": status}})


def main() -> None:
    kube = Kube(Path(os.environ["KUBECONFIG"]))
    cache = WatchCache(kube, ("Node", "ConfigMap"))
    while True:
        seen = cache.changes
        try:
            reconcile(kube)
        except (ApiError, Unreachable) as error:  # the change that got in the way wakes us again
            print(error)
        cache.wait_for_change(seen, timeout=10)


if __name__ == "__main__":
    main()
