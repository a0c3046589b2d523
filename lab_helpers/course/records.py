"""Snapshots kept beside a running cluster, so that they outlive a kernel."""

import json
from pathlib import Path

from lab_helpers.files import write_atomically
from lab_helpers.model.snapshot import Snapshot

_VERSION = 1


def save_snapshot(path: Path, snapshot: Snapshot) -> None:
    write_atomically(path, json.dumps({"version": _VERSION, "objects": snapshot.objects()}))


def load_snapshot(path: Path) -> Snapshot | None:
    try:
        return Snapshot(json.loads(path.read_bytes())["objects"])
    except (OSError, ValueError):
        return None
