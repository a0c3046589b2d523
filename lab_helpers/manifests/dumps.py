"""From files and folders to a snapshot."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lab_helpers.errors import SchedlabError
from lab_helpers.manifests.conform import KINDS, Misfit, conform, is_built_in
from lab_helpers.manifests.dump_files import DumpFile, metadata_of, read_file
from lab_helpers.manifests.dump_folders import Entry, entries_of, is_blank
from lab_helpers.manifests.dump_gaps import Gaps
from lab_helpers.manifests.dump_masks import unmask
from lab_helpers.manifests.kinds import kind_slip
from lab_helpers.manifests.limits import DumpError
from lab_helpers.material import LABS
from lab_helpers.memory import collector_paused
from lab_helpers.model.admission import as_stored
from lab_helpers.model.autoscaler_events import is_from_an_autoscaler
from lab_helpers.model.objects import Obj, name_of, namespace_of
from lab_helpers.model.releases import Release
from lab_helpers.model.resources import RESOURCES
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.text.wording import listed

_Key = tuple[str, str, str]


def read_dump(*paths: str | os.PathLike[str]) -> Snapshot:
    """Read YAML or JSON files, and folders of them, as one cluster. `-` is standard input."""
    dump = _Dump()
    with collector_paused():
        for path in map(Path, paths):
            if str(path) != "-" and os.path.isdir(path):  # noqa: PTH112 (`Path.is_dir` may raise)
                dump.add_folder(path)
            else:
                dump.add_file(Entry(path))
        return dump.snapshot()


def sample_cluster() -> Snapshot:
    """A small shop's cluster, with some things wrong in it."""
    return read_dump(LABS / "your-own-cluster" / "cluster.yaml")


@contextmanager
def blaming_the_dump(snapshot: Snapshot) -> Iterator[None]:
    """Placed pods in bulk JSON are not checked until something trips over one."""
    try:
        yield
    except (TypeError, KeyError, AttributeError, ValueError, SchedlabError):
        for pod in snapshot.pods:
            _check(pod, "the dump")
        raise


class _Dump:
    def __init__(self) -> None:
        self._objects: dict[_Key, Obj] = {}
        self._sources: list[str] = []
        self._slips: list[str] = []
        self._listed: set[str] = set()  # kinds of which there is a list, though it may be empty
        self._masked: set[str] = set()
        self._version: Release | None = None
        self._gaps = Gaps()

    def add_folder(self, folder: Path) -> None:
        entries, earlier = list(entries_of(folder)), list(self._sources)
        failed = {e.kind for e in entries if e.is_failure and self._gaps.add_failure(e)}
        for entry in (entry for entry in entries if not entry.is_failure):
            if entry.layout == "other" or not is_blank(entry.path):
                self.add_file(entry)
            elif entry.kind and entry.kind not in failed:  # a list that fails leaves an empty file
                self._gaps.lose(entry.kind, f"{entry.path} is empty, so what it held is not known.")
        self._sources = [*earlier, f"the JSON and YAML files of {folder}"]
        nodes = (e.path for e in entries if e.kind == "Node" and not e.is_failure)
        if len(places := sorted({str(path.parent) for path in nodes})) > 1:
            self._gaps.notes.append(
                f"Several dumps were read as one cluster: there are nodes in {listed(places)}. "
                "If they are of different clusters or days, name the folder of one."
            )

    def add_file(self, entry: Entry) -> None:
        file, objects = read_file(entry.path, entry.kind), self._objects
        if file.has_masks:
            self._unmask(file)
        for obj in file.objects:
            if file.is_bulk and (key := _key_if_placed(obj)) and key not in objects:
                objects[key] = obj
            elif is_built_in(obj) or not (slip := kind_slip({"apiVersion": "v1"} | obj)):
                _keep(objects, obj, file.source)
            else:
                what = f"{obj['kind']} {metadata_of(obj).get('name') or 'without a name'}"
                file.warnings.append(f"In {file.source}, {what} was left out, because {slip}")
        self._sources.append(file.source)
        self._slips += file.warnings
        self._listed |= file.lists.keys()
        self._version = file.version or self._version
        self._gaps.add_file(entry, file)

    def _unmask(self, file: DumpFile) -> None:
        names = set()
        for obj in filter(is_built_in, file.objects):
            self._masked |= (fields := unmask(obj))
            if "name" in fields:
                kind, _, name = key = obj["kind"], str(namespace_of(obj)), name_of(obj)
                what = RESOURCES[kind].plural
                note = f"Redaction gave several {what} the name `{name}`, so only one was kept."
                if key in names and note not in self._gaps.notes:
                    self._gaps.lose(kind, note)
                names.add(key)

    def snapshot(self) -> Snapshot:
        objects, gaps = self._objects, self._gaps
        kinds = {key[0] for key in objects} - {"Event"}
        if "Node" not in kinds:
            names = ", ".join(sorted(kinds))
            found = f"only {names}" if kinds else "nor anything else that is needed"
            cause = f"There are no nodes in {' or '.join(self._sources)}, {found}."
            raise DumpError("\n".join([cause, *gaps.notes]))
        others = Snapshot([obj for key, obj in objects.items() if key[0] != "Pod"])
        _admit_manifests(objects, others)
        gaps.look_for_pods(others, {namespace for kind, namespace, _ in objects if kind == "Pod"})
        # A kind of which there is nothing may have been left out. For pods, that needs evidence.
        unread = (set(KINDS) - kinds - self._listed - {"Pod"}) | gaps.unread | {"Node.status"}
        return Snapshot(
            objects.values(),
            unread,
            self._notes(),
            version=self._version,
            is_partial=gaps.is_partial,
        )

    def _notes(self) -> Iterator[str]:
        yield from self._slips[:5]
        if self._slips[5:]:
            yield f"{len(self._slips) - 5:,} more such mistakes are not shown."
        yield from self._gaps.notes
        if self._masked:
            fields = listed([f"`{name}`" for name in sorted(self._masked)], 6)
            yield (
                f"Redaction has hidden values that affect placement, in {fields}. Values that were "
                "replaced by the same text count as equal. A hidden amount counts as none."
            )


def _admit_manifests(objects: dict[_Key, Obj], admitting: Snapshot) -> None:
    """A pod that was written by hand gets the API server's defaults."""
    manifests = [
        key
        for key, obj in objects.items()
        if "status" not in obj and key[0] == "Pod" and "uid" not in obj["metadata"]
    ]
    for key in manifests:
        if not objects[key]["spec"].get("nodeName"):
            objects[key] = as_stored(admitting, objects[key])


def _keep(objects: dict[_Key, Obj], obj: Obj, source: str) -> None:
    kind = obj["kind"]
    if kind == "Event" and "name" in metadata_of(obj) and is_from_an_autoscaler(obj):
        objects[kind, str(namespace_of(obj)), str(name_of(obj))] = obj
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
        name = metadata_of(obj).get("name") or "without a name"
        where = f"In {source}, {obj['kind']} {name}: {misfit}."
        if misfit.problem == "is missing":
            raise DumpError(f"{where} Is the file cut off, or wrongly indented?") from None
        raise SchedlabError(where) from None


def _is_older(obj: Obj, other: Obj) -> bool:
    """Of two copies, the later one in the input wins, unless their versions say otherwise."""
    versions = [str(o["metadata"].get("resourceVersion")) for o in (obj, other)]
    is_counted = all(version.isdecimal() and len(version) < 20 for version in versions)
    return is_counted and int(versions[0]) < int(versions[1])
