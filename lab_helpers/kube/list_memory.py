"""Not listing a kind again when it can't have changed.

Every write in a cluster takes the next version number, and watches tell which kind it went to. A
list still holds if each number since then is known to have gone to another kind. A watch that lags
leaves a number unknown, and then the API server is asked.
"""

import pickle

from lab_helpers.model.objects import Obj

_MOST_WRITES = 20_000
_LONGEST_LIST = 200  # copying a longer one would cost more than it saves


class ListMemory:
    def __init__(self) -> None:
        self._kind_written_at: dict[int, str] = {}
        self._lists: dict[str, tuple[int, bytes]] = {}  # pickled, so each reader gets its own copy
        self.bookmark: int | None = None

    def note_write(self, kind: str, version: int) -> None:
        if len(self._kind_written_at) > _MOST_WRITES:
            self._kind_written_at = {}
        self._kind_written_at[version] = kind

    def kind_written_at(self, version: int) -> str | None:
        return self._kind_written_at.get(version)

    def are_all_known(self, since: int, version: int) -> bool:
        return since <= version and all(map(self.kind_written_at, range(since + 1, version + 1)))

    def keep(self, kind: str, version: int, items: list[Obj]) -> None:
        if len(items) <= _LONGEST_LIST:
            self._lists[kind] = version, pickle.dumps(items)

    def recall(self, kind: str, version: int) -> list[Obj] | None:
        since, copy = self._lists.get(kind, (version + 1, b""))
        kinds = map(self.kind_written_at, range(since + 1, version + 1))
        if since > version or any(other in (None, kind) for other in kinds):
            return None
        self._lists[kind] = version, copy
        items: list[Obj] = pickle.loads(copy)
        return items
