"""The environment in which `kubectl` reaches the lab's cluster, and no other."""

import os
import shlex
import sys
from pathlib import Path

from lab_helpers.cluster.home import Home
from lab_helpers.cluster.idleness import LAST_USE
from lab_helpers.differences import line_on
from lab_helpers.errors import SchedlabError
from lab_helpers.files import write_atomically
from lab_helpers.kube.connection import USER_KUBECONFIG

USER_SHELL = "SCHEDLAB_USER_SHELL"  # SHELL as it was, for terminals
# Set in a lab's kernel alone, so that a terminal works whichever lab holds the cluster.
NOTEBOOK_LAB = "SCHEDLAB_NOTEBOOK_LAB"
OPENING_CELL = "SCHEDLAB_OPENING_CELL"  # words for the cell that takes the cluster back
PLAIN_KUBECTL = (
    "SCHEDLAB_PLAIN_KUBECTL"  # for a lab whose stored outputs have kubectl's words alone
)
SIMULATED_MARK = "simulated"  # a file in the cluster's folder, if no node runs a container

_GUARDS = Path(__file__).with_name("guards")

# Without a kubeconfig, kubectl would try localhost:8080, or the cluster that this runs in.
_KUBECTL_SCRIPT = """\
#!/bin/sh
export KUBECONFIG={kubeconfig} KUBECACHEDIR={cache}
if [ ! -f "$KUBECONFIG" ]; then
    echo "The lab's cluster is not running. Start it with: schedlab up" >&2
    exit 2
fi
if [ -n "$SCHEDLAB_NOTEBOOK_LAB" ]; then
    {{ read -r holder <{holder}; }} 2>/dev/null
    if [ "$holder" != "$SCHEDLAB_NOTEBOOK_LAB" ]; then
        news="The cluster is new"
        [ -z "$holder" ] || news="Lab $holder has taken the cluster over"
        printf '%s\\n' "$news." "To go on here, run $SCHEDLAB_OPENING_CELL again." >&2
        exit 2
    fi
fi
true 2>/dev/null >{last_use}
[ -f {simulated} ] && [ -z "$SCHEDLAB_PLAIN_KUBECTL" ] && case " $* " in
    *" logs "* | *" exec "* | *" attach "* | *" cp "* | *" port-forward "*)
        {{ said=$({kubectl} "$@" 2>&1 >&3); }} 3>&1
        status=$?
        [ -z "$said" ] || printf '%s\\n' "$said" >&2
        case "$said" in *"no preferred addresses"*) echo {no_containers} >&2 ;; esac
        exit $status
esac
exec {kubectl} "$@"
"""


def install_commands(home: Home, kubectl: Path) -> None:
    """`kubectl`, and `schedlab` for a notebook whose virtual environment is not on PATH."""
    words = {
        "kubeconfig": home.kubeconfig,
        "cache": home.cluster_dir / "cache",
        "kubectl": kubectl,
        "last_use": home.cluster_dir / LAST_USE,
        "simulated": home.cluster_dir / SIMULATED_MARK,
        "holder": home.holder_file,
        "no_containers": line_on("no-container-to-reach").replace(". ", ".\n"),
    }
    scripts = {
        "kubectl": _KUBECTL_SCRIPT.format_map({key: shlex.quote(str(words[key])) for key in words}),
        # -P keeps a learner's own files, such as csv.py, from being imported.
        "schedlab": f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -P -m lab_helpers "$@"\n',
        ".schedlab": "",
    }
    for name, script in scripts.items():
        path = home.bin_dir / name
        if not path.exists() or path.read_bytes() != script.encode():
            write_atomically(path, script, mode=0o700 if script else 0o600)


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
        NOTEBOOK_LAB: "",
    }


def holder_of(home: Home) -> str | None:
    return home.holder_file.read_text(encoding="utf-8") if home.holder_file.exists() else None


def takeover_words(holder: str | None, opening_cell: str) -> str:
    """The `kubectl` script says the same. On two lines, since a notebook does not wrap them."""
    news = f"Lab {holder} has taken the cluster over" if holder else "The cluster is new"
    return f"{news}.\nTo go on here, run {opening_cell} again."


def require_notebooks_hold(home: Home) -> None:
    """For a command that a `!` line runs."""
    if os.environ.get(NOTEBOOK_LAB) not in (None, "", holder := holder_of(home)):
        raise SchedlabError(takeover_words(holder, os.environ.get(OPENING_CELL, "")))
