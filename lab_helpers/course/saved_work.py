"""A lab's work, while another lab has the cluster. It is kept in the home, so `down` spares it."""

import json
from contextlib import suppress
from pathlib import Path

from lab_helpers.cluster.cluster import Cluster
from lab_helpers.cluster.exact_copy import CopyLoader, take_copy
from lab_helpers.cluster.supervisor import lab_controllers, lab_processes
from lab_helpers.differences import tell_difference
from lab_helpers.files import write_atomically
from lab_helpers.kube.controllers import CONTROLLER
from lab_helpers.kube.errors import ApiError
from lab_helpers.kube.settle import settle_or_tell
from lab_helpers.kube.waiting import StillWaiting
from lab_helpers.model.marks import SCENE
from lab_helpers.model.objects import Obj
from lab_helpers.reporting import OnProgress, hearing, quiet, tell
from lab_helpers.text.wording import listed
from lab_helpers.versions import has_version

_VERSION = 1
_SECONDS_TO_REST = 10
# Beside the cluster: the scene as it was set, a drill's tally, and the cells' programs.
_FILES = ("scene.json", "drill.json", "second-scheduler.json", "cells/*.py")
_PARTS = {"scene", "cluster", "files", "programs"}


class SavedWork:
    def __init__(self, cluster: Cluster, lab: str) -> None:
        self._cluster, self._home = cluster, cluster.home
        self._path = self._home.path / "saved-work" / f"{Path(lab).name}.json"

    def save(self, scene: str, report: OnProgress = quiet) -> None:
        # Kinds are read one by one, so a moving cluster could give a bound pod an empty claim.
        with suppress(ApiError):  # one that never rests is saved as it is
            settle_or_tell(self._cluster.kube, report, _SECONDS_TO_REST)
        folder = self._home.cluster_dir
        files = (file for pattern in _FILES for file in folder.glob(pattern))
        work = {
            "version": _VERSION,
            "scene": scene,
            "cluster": take_copy(self._cluster),
            "files": {str(f.relative_to(folder)): f.read_text(encoding="utf-8") for f in files},
            "programs": lab_processes.running_orders(self._home),
        }
        write_atomically(self._path, json.dumps(work))

    def read(self) -> Obj | None:
        try:
            work = json.loads(self._path.read_bytes())
        except FileNotFoundError:
            return None
        except ValueError:
            work = None
        advice = (
            "Upgrade schedlab to continue that work. Or delete the file, to start the lab again."
        )
        if has_version(work, _VERSION, self._path, advice) and work.keys() >= _PARTS:
            return dict(work)
        self._set_aside("its file is damaged")
        return None

    def bring_back(self, work: Obj, report: OnProgress, announce: bool = True) -> bool:
        """Into a cluster that has been reset. The file stays, in case we are cut short."""
        loader = CopyLoader(self._cluster, report)

        def write_files() -> None:
            for name, text in work["files"].items():
                write_atomically(self._home.cluster_dir / name, loader.with_new_uids(text))

        def finish() -> None:
            write_files()
            for name, order in work["programs"].items():
                lab_processes.start(self._home, name, order["command"], order["settings"])
                if CONTROLLER in order["settings"]:
                    lab_controllers.await_start(self._home, self._cluster.kube, name)
            settle_or_tell(self._cluster.kube, report)
            self._cluster.mark({SCENE: work["scene"]})

        self._home.half_back_file.touch()
        try:
            with hearing():
                loader.load(work["cluster"], before_admission=finish)
        except (ApiError, StillWaiting) as error:
            self._set_aside(str(error).splitlines()[0].rstrip("."))
            return False
        write_files()  # again, now that the policies have their uids
        self._home.half_back_file.unlink()
        self._path.unlink()
        if announce:
            tell_difference("saved-work")
        if loader.refused:
            tell(f"The API server refused to restore: {listed(loader.refused)}.")
        return True

    def _set_aside(self, why: str) -> None:
        kept = self._path.replace(self._path.with_suffix(".failed.json"))
        tell(
            f"Your saved work could not be restored ({why}), so the lab starts again. "
            f"It is kept in {kept}."
        )
