"""The environment in which `kubectl` reaches the lab's cluster, and no other."""

import os
import shlex
import sys
from pathlib import Path

from lab_helpers.cluster.home import Home
from lab_helpers.cluster.idleness import LAST_USE
from lab_helpers.files import write_atomically
from lab_helpers.kube.connection import USER_KUBECONFIG

USER_SHELL = "SCHEDLAB_USER_SHELL"  # SHELL as it was, for terminals

_GUARDS = Path(__file__).with_name("guards")

# Without a kubeconfig, kubectl would try localhost:8080, or the cluster that this runs in.
_KUBECTL_SCRIPT = """\
#!/bin/sh
export KUBECONFIG={kubeconfig} KUBECACHEDIR={cache}
if [ ! -f "$KUBECONFIG" ]; then
    echo "The lab's cluster is not running. Start it with: schedlab up" >&2
    exit 2
fi
true 2>/dev/null >{last_use}
exec {kubectl} "$@"
"""


def install_commands(home: Home, kubectl: Path) -> None:
    """`kubectl`, and `schedlab` for a notebook whose virtual environment is not on PATH."""
    paths = {"kubeconfig": home.kubeconfig, "cache": home.cluster_dir / "cache", "kubectl": kubectl}
    paths["last_use"] = home.cluster_dir / LAST_USE
    script = _KUBECTL_SCRIPT.format_map({key: shlex.quote(str(paths[key])) for key in paths})
    write_atomically(home.bin_dir / "kubectl", script, mode=0o700)
    (home.bin_dir / ".schedlab").touch()
    # -P keeps a learner's own files, such as csv.py, from being imported.
    script = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -P -m lab_helpers "$@"\n'
    write_atomically(home.bin_dir / "schedlab", script, mode=0o700)


def lab_settings(home: Home) -> dict[str, str]:
    """The variables to set on top of this process's environment."""
    ours = [str(home.bin_dir), str(_GUARDS)]
    return {
        "SCHEDLAB_HOME": str(home.path),
        "KUBECONFIG": str(home.kubeconfig),
        USER_KUBECONFIG: os.environ.get(USER_KUBECONFIG, os.environ.get("KUBECONFIG", "")),
        "PATH": os.pathsep.join([*ours, *(f for f in os.get_exec_path() if f not in ours)]),
        "SHELL": str(_GUARDS / "bare-shell"),
        USER_SHELL: os.environ.get(USER_SHELL, os.environ.get("SHELL", "")),
        "BASH_ENV": "",  # a start-up file that `%%bash` and scripts would read
    }
