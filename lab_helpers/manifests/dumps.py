"""From files to a snapshot."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lab_helpers.errors import SchedlabError
from lab_helpers.manifests import limits
from lab_helpers.manifests.conform import KINDS, Misfit, conform, is_built_in
from lab_helpers.manifests.limits import DumpError
from lab_helpers.manifests.manifest import Manifest, ManifestError
from lab_helpers.manifests.reader import read_dump_text
from lab_helpers.manifests.source import read_text
from lab_helpers.material import LABS
from lab_helpers.memory import collector_paused
from lab_helpers.model.admission import as_stored
from lab_helpers.model.objects import Obj, name_of, namespace_of
from lab_helpers.model.resources import RESOURCES
from lab_helpers.model.snapshot import Snapshot

_LOOKALIKES = {
    r"(NAMESPACE|NAME|LAST SEEN)([ \t]+[A-Z(]|\s*\n)": "a table from `kubectl get`",
    r"Name:[ \t]{2,}\S": "the output of `kubectl describe`",
    r"(node|pod)/\S+\s": "a list of names from `kubectl get`",
    r"No resources found|[Ee]rror( from server|:)|The connection to the server|Unable to connect": (
        "a message from kubectl"
    ),
}
_IF_LARGER = "Dump each kind to a file of its own, or read the cluster with --context."
_Key = tuple[str, str, str]


def read_dump(*paths: str | os.PathLike[str]) -> Snapshot:
    """Read YAML or JSON files as one cluster. `-` is standard input."""
    objects: dict[_Key, Obj] = {}
    slips: list[str] = []
    sources = ["standard input" if str(path) == "-" else str(path) for path in paths]
    with collector_paused():
        for path, source in zip(paths, sources, strict=True):
            documents, is_bulk = _documents(Path(path), source)
            slips += (f"In {source}, {w}" for document in documents for w in document.warnings)
            for obj in _objects_in([document.obj for document in documents], source):
                if is_bulk and (key := _key_if_placed(obj)) and key not in objects:
                    objects[key] = obj
                else:
                    _keep(objects, obj, source)

    kinds = {key[0] for key in objects}
    if "Node" not in kinds:
        found = f"only {', '.join(sorted(kinds))}" if kinds else "nor anything else that is needed"
        raise DumpError(f"There are no nodes in {' or '.join(sources)}, {found}.")
    # A kind of which there is nothing may have been left out. Pods are taken at the dump's word.
    unread = (set(KINDS) - kinds - {"Pod"}) | {"Node.status"}
    manifests = [
        key
        for key, obj in objects.items()
        if "status" not in obj and key[0] == "Pod" and "uid" not in obj["metadata"]
    ]
    admitting = Snapshot(obj for key, obj in objects.items() if manifests and key[0] != "Pod")
    for key in manifests:
        if not objects[key]["spec"].get("nodeName"):
            objects[key] = as_stored(admitting, objects[key])
    more = [f"{len(slips) - 5:,} more such slips are not shown."] if slips[5:] else []
    return Snapshot(objects.values(), unread, [*slips[:5], *more, *_notes(objects)])


def sample_cluster() -> Snapshot:
    """A small shop's cluster, with some things wrong in it."""
    return read_dump(LABS / "your-own-cluster" / "cluster.yaml")


def _documents(path: Path, source: str) -> tuple[list[Manifest], bool]:
    """The documents, and whether they are bulk JSON, which is only ever written by a program."""
    text = read_text(path, source, limits.MAX_BYTES, _IF_LARGER)
    if not (first := re.search(r"[^\s\ufeff]", text)):
        raise DumpError(f"{source} is empty.")
    head = text[first.start() : first.start() + 4096]
    for pattern, what in _LOOKALIKES.items():
        if re.match(pattern, head):
            raise DumpError(f"{source} holds {what}. It does not hold the objects themselves.")
    try:
        documents = read_dump_text(text)
    except json.JSONDecodeError as error:
        rest = error.doc[error.pos : error.pos + 4096]
        if len(rest) < 4096 and not re.search(r"[\n}]", rest.strip()):
            cause = f"is cut off: its JSON stops short at line {error.lineno:,}"
        else:
            where = f"line {error.lineno:,}, column {error.colno:,}"
            cause = f"is not valid JSON at {where}: {error.msg.removesuffix(' at')}"
        raise DumpError(f"{source} {cause}.") from None
    except ManifestError as error:
        line, problem = error.problems[0]
        if syntax := re.match(r"this is not valid YAML \((.*?)\)\. ", problem):
            if line > text.rstrip().count("\n") > 0:
                raise DumpError(f"{source} is cut off, or broken in its last line.") from None
            shown = "".join(text.split("\n", line)[line - 1 : line])[:60]
            hint = " YAML is indented with spaces, not tabs." if "\t" in shown else ""
            where = f"line {line:,} ({shown.strip()!r})"
            raise DumpError(f"{source} is not valid YAML at {where}: {syntax[1]}.{hint}") from None
        what = problem.replace("this", ",", 1) if problem.startswith("this ") else f": {problem}"
        raise DumpError(f"{source}, line {line:,}{what}") from None
    return documents, len(text) > limits.SMALL_TEXT and bool(re.match(r'[\s\[]*\{\s*"', head))


def _notes(objects: dict[_Key, Obj]) -> Iterator[str]:
    namespaces = {namespace for kind, namespace, _ in objects if kind == "Pod"}
    node = next(obj for key, obj in objects.items() if key[0] == "Node")
    is_real = "kubeletVersion" in str((node.get("status") or {}).get("nodeInfo"))
    if not namespaces:
        yield "The dump holds no pods, so the nodes were taken to be empty. If not, add `pods -A`."
    elif is_real and len(namespaces) == 1:
        yield (
            f"The dump holds only the pods of `{namespaces.pop()}`. Other pods take room too, "
            "and may repel this one. If there are any, dump with `-A`."
        )


@contextmanager
def blaming_the_dump(snapshot: Snapshot) -> Iterator[None]:
    """Placed pods in bulk JSON are not checked until something trips over one."""
    try:
        yield
    except (TypeError, KeyError, AttributeError, ValueError, SchedlabError):
        for pod in snapshot.pods:
            _check(pod, "the dump")
        raise


def _objects_in(values: list[Any], source: str, kind: str = "") -> Iterator[Obj]:
    for value in values:
        if value is None:
            continue
        if isinstance(value, list):
            yield from _objects_in(value, source)
            continue
        if not isinstance(value, dict):
            raise DumpError(f"{source} holds {str(value)[:40]!r} where an object should be.")
        if "items" in value and "name" not in _metadata(value):
            yield from _items_of(value, source)
            continue
        # The items of a PodList, straight from the API, do not say what they are.
        if not isinstance(value.setdefault("kind", kind), str) or not value["kind"]:
            keys = ", ".join(key for key in list(value)[:4] if key != "kind")
            raise DumpError(f"{source} is cut off, or holds something with no `kind` ({keys}).")
        if value["kind"] == "Table":
            raise DumpError(f"{source} holds a table. It does not hold the objects themselves.")
        yield value


def _items_of(listing: Obj, source: str) -> Iterator[Obj]:
    kind = listing.get("kind")
    if not isinstance(kind, str) or not kind.endswith("List"):
        raise DumpError(f"{source} is cut off: kubectl ends a dump with `kind: List`.")
    if _metadata(listing).get("continue"):
        raise DumpError(f"{source} holds only the first page of a {kind}.")
    if not isinstance(items := listing["items"] or [], list):
        raise DumpError(f"`items` in {source} must be a list, with a dash before each entry.")
    return _objects_in(items, source, kind.removesuffix("List"))


def _metadata(obj: Obj) -> Obj:
    return metadata if isinstance(metadata := obj.get("metadata"), dict) else {}


def _keep(objects: dict[_Key, Obj], obj: Obj, source: str) -> None:
    kind = obj["kind"]
    if not is_built_in(obj):
        return
    obj = _check(obj, source)
    if not RESOURCES[kind].namespaced:
        obj["metadata"].pop("namespace", None)
    key = kind, namespace_of(obj), name_of(obj)
    if key not in objects or not _is_older(obj, objects[key]):
        objects[key] = obj


def _key_if_placed(obj: Obj) -> _Key | None:
    """Placed pods are nearly all of a large dump, and checking them would take most of the time."""
    try:
        metadata = obj["metadata"]
        namespace, name = metadata.get("namespace") or "default", metadata["name"]
        is_text = type(obj["spec"]["nodeName"]) is type(namespace) is type(name) is str
    except (KeyError, TypeError, AttributeError):
        return None
    return ("Pod", namespace, name) if is_text and obj["kind"] == "Pod" else None


def _check(obj: Obj, source: str) -> Obj:
    try:
        return conform(obj)
    except Misfit as misfit:
        name = _metadata(obj).get("name") or "without a name"
        where = f"In {source}, {obj['kind']} {name}: {misfit}."
        if misfit.problem == "is missing":
            raise DumpError(f"{where} Is the file cut off, or wrongly indented?") from None
        raise SchedlabError(where) from None


def _is_older(obj: Obj, other: Obj) -> bool:
    """Of two copies, the later one in the input wins, unless their versions say otherwise."""
    versions = [str(o["metadata"].get("resourceVersion")) for o in (obj, other)]
    is_counted = all(version.isdecimal() and len(version) < 20 for version in versions)
    return is_counted and int(versions[0]) < int(versions[1])
