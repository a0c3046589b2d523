"""An interactive shell whose kubectl reaches the lab.

Many people set KUBECONFIG or PATH in their shell's start-up file, which would undo ours. So the
shell reads that file first, and our settings after it.
"""

import os
import shlex
from pathlib import Path

from lab_helpers.cluster.environment import USER_SHELL, lab_settings
from lab_helpers.cluster.home import Home
from lab_helpers.files import write_atomically
from lab_helpers.kube.connection import USER_KUBECONFIG

_POSIX = f"""\
if [ "$KUBECONFIG" != {{kubeconfig}} ]; then export {USER_KUBECONFIG}="$KUBECONFIG"; fi
export KUBECONFIG={{kubeconfig}} SCHEDLAB_HOME={{home}} PATH={{bin}}:"$PATH"
unalias kubectl 2>/dev/null
unset -f kubectl 2>/dev/null
PS1="(schedlab) $PS1"
"""
_FISH = f"""\
test "$KUBECONFIG" = {{kubeconfig}}; or set -gx {USER_KUBECONFIG} "$KUBECONFIG"
set -gx KUBECONFIG {{kubeconfig}}; set -gx SCHEDLAB_HOME {{home}}; set -gx PATH {{bin}} $PATH
functions --erase kubectl
"""


def shell_command(home: Home) -> tuple[list[str], dict[str, str]]:
    """The command line and its environment."""
    environment = {**os.environ, **lab_settings(home)}
    shell = environment["SHELL"] = environment[USER_SHELL] or "/bin/sh"
    paths = {"kubeconfig": home.kubeconfig, "home": home.path, "bin": home.bin_dir}
    quoted = {key: shlex.quote(str(path)) for key, path in paths.items()}
    ours, folder = _POSIX.format_map(quoted), home.path / "shell"
    match Path(shell).name:
        case "bash":
            write_atomically(folder / "bashrc", f"[ -f ~/.bashrc ] && . ~/.bashrc\n{ours}")
            return [shell, "--rcfile", str(folder / "bashrc"), "-i"], environment
        case "zsh":
            theirs = shlex.quote(os.environ.get("ZDOTDIR") or str(Path.home()))
            start_up = 'for f in .zshenv .zshrc; do [ -f "$ZDOTDIR/$f" ] && . "$ZDOTDIR/$f"; done'
            write_atomically(folder / ".zshrc", f"ZDOTDIR={theirs}\n{start_up}\n{ours}")
            return [shell, "-i"], environment | {"ZDOTDIR": str(folder)}
        case "fish":
            return [shell, "--init-command", _FISH.format_map(quoted)], environment
        case _:  # we can't get the last word in other shells
            write_atomically(folder / "shrc", ours)
            return ["/bin/sh", "-i"], environment | {"ENV": str(folder / "shrc")}
