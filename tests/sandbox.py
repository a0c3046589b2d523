"""Running a script in namespaces of its own: with no network, or with a small disk."""

import os
import subprocess
import sys

from tests.prerequisites import give_up

_PREAMBLE = 'set -e; python=$1; shift; schedlab() { "$python" -m lab_helpers "$@"; }\n'


def sandboxed(namespace, script, *arguments):
    unshare = ["unshare", f"--{namespace}", *(["--map-root-user"] if os.geteuid() else [])]
    if subprocess.run(["sh", "-c", " ".join([*unshare, "true"])], capture_output=True).returncode:
        give_up(f"`{' '.join(unshare)}` does not work here")
    command = [*unshare, "sh", "-c", _PREAMBLE + script, "sh", sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, text=True)
