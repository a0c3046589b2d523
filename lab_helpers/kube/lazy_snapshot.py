"""A live cluster at one resource version, read a kind at a time."""

from collections.abc import Callable, Iterable

from lab_helpers.kube.connection import Query
from lab_helpers.kube.list_memory import ListMemory
from lab_helpers.model.objects import Obj
from lab_helpers.model.snapshot import Snapshot


class LazySnapshot(Snapshot):
    """Lists a kind when it is first asked for, as it was when the first kind was listed.

    Most questions touch few kinds, and each list costs the same even if it is empty. The API
    server keeps a version for five minutes, so this is not for keeping.
    """

    def __init__(
        self,
        listing: Callable[[str, None, Query], tuple[list[Obj], str]],
        kinds: Iterable[str],
        memory: ListMemory | None = None,
    ) -> None:
        super().__init__(())
        self._listing, self._kinds, self._memory = listing, tuple(kinds), memory
        self._by_kind[self._kinds[0]], version = listing(self._kinds[0], None, {})
        self._version = int(version)

    def of_kind(self, kind: str, namespace: str | None = None) -> list[Obj]:
        if kind in self._kinds and kind not in self._by_kind:
            self._by_kind[kind] = self._read(kind)
        return super().of_kind(kind, namespace)

    def _read(self, kind: str) -> list[Obj]:
        if self._memory and (known := self._memory.recall(kind, self._version)) is not None:
            return known
        then: Query = {"resourceVersion": self._version, "resourceVersionMatch": "Exact"}
        items = self._listing(kind, None, then)[0]
        if self._memory:
            self._memory.keep(kind, self._version, items)
        return items

    def objects(self) -> list[Obj]:
        return [obj for kind in self._kinds for obj in self.of_kind(kind)]
