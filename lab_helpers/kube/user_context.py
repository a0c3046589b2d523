"""A context of the user's own kubeconfig, as their kubectl sees it."""

import json
import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj
from lab_helpers.text.spelling import closest
from lab_helpers.text.wording import listed, printable

# Google's kubectl asks the current context for its version before any command, and so logs in.
_NO_SERVER = "--server=none://none"


class Kubectl(NamedTuple):
    program: Path
    environment: dict[str, str]

    def view_config(self, *options: str) -> bytes:
        """The user's kubeconfig files, merged, with their secrets."""
        try:
            run = subprocess.run(
                [self.program, "config", "view", "--raw", "--output=json", _NO_SERVER, *options],
                env=self.environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                close_fds=False,  # KUBECONFIG=<(…) names one
            )
        except OSError as error:
            raise self.is_broken(error.strerror or str(error)) from error
        if run.returncode:
            said = run.stderr.decode(errors="replace").strip()
            raise SchedlabError(printable(f"{self.program} could not read your kubeconfig: {said}"))
        return run.stdout

    def is_broken(self, reason: str) -> SchedlabError:
        return SchedlabError(
            f"{self.program} does not work as kubectl: {reason}.\n"
            "Repair it, or remove it from PATH."
        )


@dataclass(frozen=True)
class UserContext:
    kubectl: Kubectl
    name: str
    server: str
    namespace: str
    may_prompt: bool  # its credentials come from a plugin, which may wait for a person
    private_copy: bytes | None  # a kubeconfig that kubectl must get in place of the user's

    @property
    def check(self) -> str:
        """A command that shows whether kubectl itself gets through."""
        return shlex.join(["kubectl", "--context", self.name, "get", "nodes"])


def find_context(kubectl: Kubectl, name: str) -> UserContext:
    merged = kubectl.view_config()
    try:
        config = json.loads(merged)
    except ValueError as error:
        raise kubectl.is_broken("`config view --output=json` printed no JSON") from error
    files = kubectl.environment.get("KUBECONFIG") or "~/.kube/config"
    contexts = _by_name(config, "context")
    if name not in contexts:
        raise SchedlabError(
            printable(f"There is no context {name} in {files}.{_hint(name, config)}")
        )
    context = contexts[name]
    server = _by_name(config, "cluster").get(context.get("cluster", ""), {}).get("server")
    if not server:  # kubectl would try localhost:8080
        raise SchedlabError(
            f"The context {name} in {files} names no cluster that has a `server`.\n"
            "Get its kubeconfig again from the cluster's administrator."
        )
    user = _by_name(config, "user").get(context.get("user", ""), {})
    copy = None
    if any(Path(file).is_fifo() for file in files.split(os.pathsep)):
        copy = merged  # a pipe can be read only once
    elif "auth-provider" in user:
        # kubectl writes the tokens that it renews into the file that they came from.
        copy = kubectl.view_config("--minify", "--flatten", f"--context={name}")
    namespace = context.get("namespace") or "default"
    return UserContext(kubectl, name, server, namespace, "exec" in user, copy)


def _by_name(config: Obj, part: str) -> dict[str, Obj]:
    return {entry["name"]: entry[part] for entry in config.get(f"{part}s") or ()}


def _hint(name: str, config: Obj) -> str:
    known = sorted(_by_name(config, "context"))
    if close := closest(name, known):
        return f" Did you mean {close}?"
    if known:
        return f" It has {listed(known, 8)}."
    return " It has none. Set KUBECONFIG to the file that kubectl should use."
