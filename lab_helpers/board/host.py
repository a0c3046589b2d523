"""What a board stands on: a lab's session, or a twin."""

from typing import Protocol

from lab_helpers.cluster.cluster import Cluster
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.reporting import OnProgress


class Host(Protocol):
    cluster: Cluster

    def require_hold(self) -> None:
        """Raises if the cluster is no longer this host's to change."""

    def takeover_notice(self, snapshot: Snapshot) -> str | None:
        """What to tell the user in that case."""

    def reset(self, report: OnProgress) -> object: ...
