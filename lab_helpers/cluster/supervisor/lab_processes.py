"""Programs that a lab runs beside its cluster, such as a controller or a second scheduler.

The supervisor runs them, in the cluster's folder, so they outlive a kernel but not the cluster.
One that ends is not restarted: it may be a learner's, and its last words are the feedback.
"""

import json
import re
import signal
import uuid
from collections.abc import Callable, Sequence

import psutil
from filelock import FileLock

from lab_helpers.cluster.environment import lab_settings
from lab_helpers.cluster.home import Home
from lab_helpers.cluster.supervisor import processes
from lab_helpers.cluster.supervisor.main import LAB_ORDERS, LAB_ORDERS_DONE
from lab_helpers.errors import SchedlabError
from lab_helpers.files import write_atomically
from lab_helpers.kube.waiting import poll
from lab_helpers.model.objects import Obj

_PREFIX = "lab-"  # so that no name can be that of a control-plane program


def start(
    home: Home, name: str, command: Sequence[object], settings: dict[str, str] | None = None
) -> None:
    """Replaces any program of that name. `settings` are further environment variables."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,62}", name):
        raise SchedlabError(
            f"{name!r} can't name a program. Use lower-case letters, digits and dashes."
        )
    order = {
        "command": list(map(str, command)),
        "settings": lab_settings(home) | {"PYTHONUNBUFFERED": "1"} | (settings or {}),
        "run": uuid.uuid4().hex,  # tells a second start from the first
    }
    _change(home, lambda orders: orders | {_PREFIX + name: order})


def stop(home: Home, name: str) -> None:
    _change(home, lambda orders: {key: orders[key] for key in orders.keys() - {_PREFIX + name}})


def stop_all(home: Home) -> None:
    _change(home, lambda _: {})


def running_orders(home: Home) -> Obj:
    """The `command` and `settings` of each that runs, by name, for starting it again."""
    file, ours = home.cluster_dir / LAB_ORDERS, lab_settings(home)
    orders = json.loads(file.read_text()) if file.exists() else {}
    running = processes.running(home)
    return {
        name.removeprefix(_PREFIX): {
            "command": order["command"],
            "settings": {key: text for key, text in order["settings"].items() if key not in ours},
        }
        for name, order in orders.items()
        if name in running
    }


def process_of(home: Home, name: str) -> psutil.Process | None:
    return processes.running(home).get(_PREFIX + name)


def is_running(home: Home, name: str) -> bool:
    return process_of(home, name) is not None


def log_of(home: Home, name: str) -> str:
    """What it has printed since it was last started."""
    log = home.log(_PREFIX + name)
    return log.read_text(encoding="utf-8", errors="replace") if log.exists() else ""


def _change(home: Home, edit: Callable[[Obj], Obj]) -> None:
    """Returns once the supervisor has carried the change out."""
    wanted, done = home.cluster_dir / LAB_ORDERS, home.cluster_dir / LAB_ORDERS_DONE
    with FileLock(home.path / "companions.lock"):
        orders = json.loads(wanted.read_text()) if wanted.exists() else {}
        if (changed := edit(orders)) == orders:
            return
        supervisor = processes.running(home).get("supervisor")
        if supervisor is None:
            raise SchedlabError("The cluster's supervisor has ended. Run `schedlab up`.")
        text = json.dumps(changed)
        write_atomically(wanted, text)
        supervisor.send_signal(signal.SIGUSR1)
        poll(lambda: done.exists() and done.read_text() == text, "the supervisor")
