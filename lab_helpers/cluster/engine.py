"""The container engine under kind: Docker or Podman."""

import ipaddress
import os
import shutil
import subprocess
from dataclasses import dataclass
from urllib.parse import urlsplit

from lab_helpers.errors import SchedlabError

PROVIDER_SETTING = "KIND_EXPERIMENTAL_PROVIDER"
ENGINES = ("docker", "podman")  # in kind's order of preference

_CLUSTER_LABEL = "io.x-k8s.kind.cluster"
_PROXY_SETTINGS = ("http_proxy", "https_proxy")


class EngineError(SchedlabError):
    def __init__(self, command: str, said: str) -> None:
        super().__init__(f"`{command}` failed: {said}")
        self.said = said


@dataclass(frozen=True)
class Engine:
    name: str

    def run(self, *arguments: str, timeout: float = 120) -> str:
        command = f"{self.name} {arguments[0]}"
        try:
            result = subprocess.run(
                [self.name, *arguments],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=timeout,
            )
        except subprocess.TimeoutExpired as error:
            raise EngineError(command, f"no answer in {timeout:.0f} s") from error
        except OSError as error:
            raise EngineError(command, str(error)) from error
        if result.returncode:
            lines = result.stderr.strip().splitlines() or [f"exit status {result.returncode}"]
            raise EngineError(command, lines[-1])
        return result.stdout

    def containers(self, cluster: str, status: str | None = None) -> list[str]:
        filters = [f"--filter=label={_CLUSTER_LABEL}={cluster}"]
        filters += [f"--filter=status={status}"] if status else []
        return self.run("ps", "--all", *filters, "--format={{.Names}}", timeout=30).split()

    def environment_for_kind(self) -> dict[str, str]:
        # kind copies the proxy settings into the nodes, where 127.0.0.1 is the node itself.
        # They can do without: lab pods use an image that every node holds.
        environment = {
            name: value
            for name, value in os.environ.items()
            if not (name.lower() in _PROXY_SETTINGS and is_loopback(value))
        }
        return environment | {PROVIDER_SETTING: self.name}


def find_engine() -> Engine:
    """The first engine that answers. The error's first line says why there is none."""
    chosen = os.environ.get(PROVIDER_SETTING)
    if chosen and chosen not in ENGINES:
        raise SchedlabError(
            f"{PROVIDER_SETTING} is {chosen}, which schedlab can't use.\n"
            "Set it to docker or podman, or unset it."
        )
    wanted = [chosen] if chosen else ENGINES
    problems = []
    for name in filter(shutil.which, wanted):
        if not (problem := _problem_with(Engine(name))):
            return Engine(name)
        problems.append(problem)
    if not problems:
        names = " or ".join(wanted)
        raise SchedlabError(f"There is no {names} on your PATH.\nInstall {names}.")
    raise SchedlabError(
        f"No container engine answers: {'; '.join(problems)}.\n"
        "Start an engine on this machine, and check that `docker ps` or `podman ps` works "
        "without sudo."
    )


def _problem_with(engine: Engine) -> str | None:
    try:
        if engine.name == "docker":
            if not engine.run("--version", timeout=10).startswith("Docker"):
                return "docker is another engine under Docker's name"
            address = engine.run("context", "inspect", "--format={{.Endpoints.docker.Host}}")
            # The API server would listen on that machine's loopback, out of our reach.
            if address.startswith(("tcp:", "ssh:")) and not is_loopback(address):
                return f"docker runs on another machine ({address.strip()})"
        engine.run("ps", "--quiet", timeout=15)
    except EngineError as error:
        return f'{engine.name} says "{error.said}"'
    return None


def is_loopback(address: str) -> bool:
    """For a URL, or for a host with or without a port."""
    address = address.strip()
    if address == "::1":
        return True
    try:
        host = urlsplit(address if "://" in address else f"//{address}").hostname or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
