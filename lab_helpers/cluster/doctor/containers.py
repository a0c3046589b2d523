"""What kind needs of Docker or Podman."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lab_helpers.cluster.config import load_config
from lab_helpers.cluster.doctor.health import Health, HealthCheck
from lab_helpers.cluster.doctor.machine import GIB, size
from lab_helpers.cluster.engine import Engine, EngineError, find_engine, is_loopback
from lab_helpers.cluster.home import Home
from lab_helpers.cluster.install.node_image import (
    IMAGE_SETTING,
    full_name,
    held_image,
    wanted_image,
)
from lab_helpers.cluster.kind.backend import KindBackend
from lab_helpers.cluster.kind.host import EngineHost
from lab_helpers.errors import SchedlabError

_LEAST_MEMORY, _ADVISED_MEMORY = 2 * GIB, int(3.5 * GIB)  # an engine given 4 GB reports less


@dataclass(frozen=True)
class _Info:
    cpus: int
    memory: int
    rootless: bool
    cgroup_v2: bool

    @classmethod
    def of(cls, engine: Engine) -> "_Info":
        """The fields that kind itself reads."""
        info = json.loads(engine.run("info", "--format={{json .}}", timeout=30))
        if engine.name == "podman":
            host = info["host"]
            v2 = host["cgroupVersion"] == "v2"
            return cls(host["cpus"], host["memTotal"], host["security"]["rootless"], v2)
        rootless = any("name=rootless" in option for option in info.get("SecurityOptions") or ())
        return cls(info["NCPU"], info["MemTotal"], rootless, info.get("CgroupVersion") == "2")


def _kind_check(level: Health, topic: str, says: str, fix: str = "") -> HealthCheck:
    return HealthCheck(level, topic, says, fix, "kind")


def engine_checks(home: Home, online: bool) -> Iterator[HealthCheck]:
    """With `online`, it asks the registry for an image that is not here. It pulls nothing."""
    try:
        engine = find_engine()
        yield from _resources(engine)
        yield from _proxy(engine)
        yield from _stopped_nodes(engine, home)
        image = held_image(engine, wanted_image(None))
        yield _image(engine, image, online)
        yield from _inotify(engine, image)
    except SchedlabError as error:
        yield HealthCheck.of_error("engine", error, "kind")


def _resources(engine: Engine) -> Iterator[HealthCheck]:
    try:
        info = _Info.of(engine)
    except (ValueError, KeyError, TypeError):
        fix = f"Upgrade {engine.name}, if kind does not start."
        yield _kind_check(
            "warning", "engine", f"`{engine.name} info` could not be understood.", fix
        )
        return
    says = f"{engine.name} has {info.cpus} CPUs and {size(info.memory)}."
    fix = (
        "Give it 2 CPUs and 4 GB: in Docker Desktop's Settings, Resources; under WSL2, in "
        "`.wslconfig`; or with `podman machine set --cpus 2 --memory 4096`."
    )
    if info.cpus < 2 or info.memory <= _LEAST_MEMORY:
        yield _kind_check("problem", "engine", says, fix)
    elif info.memory < _ADVISED_MEMORY:
        yield _kind_check("warning", "engine", says, fix)
    else:
        yield _kind_check("ok", "engine", says)
    if info.rootless and not info.cgroup_v2:
        fix = "Boot with `systemd.unified_cgroup_hierarchy=1`, or run the engine as root."
        yield _kind_check("problem", "engine", f"Rootless {engine.name} needs cgroup v2.", fix)


def _proxy(engine: Engine) -> Iterator[HealthCheck]:
    file = Path(os.environ.get("DOCKER_CONFIG") or Path.home() / ".docker", "config.json")
    try:
        proxies = json.loads(file.read_bytes())["proxies"]["default"]
        local = any(is_loopback(proxies.get(key, "")) for key in ("httpProxy", "httpsProxy"))
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return
    if local and engine.name == "docker":
        says = f"{file} gives containers a proxy on 127.0.0.1, which in a node is the node itself."
        yield _kind_check("warning", "proxy", says, "Remove `proxies` from that file.")


def _stopped_nodes(engine: Engine, home: Home) -> Iterator[HealthCheck]:
    if stopped := engine.containers(KindBackend(home).name, "exited"):
        says = f"{len(stopped)} of the lab's node containers have stopped, as after a reboot."
        yield _kind_check("warning", "nodes", says, "Run `schedlab up`.")


def _image(engine: Engine, held: str | None, online: bool) -> HealthCheck:
    if held:
        return _kind_check("ok", "image", "The node image is here.")
    name = full_name(wanted_image(None))
    try:
        if online:
            engine.run("manifest", "inspect", name.partition("@")[0], timeout=20)
    except EngineError as error:
        says = f"The node image is not here, and its registry does not give it: {error.said}"
        fix = f"Run `schedlab fetch --from BUNDLE`, or name a mirror's copy in {IMAGE_SETTING}."
        return _kind_check("problem", "image", says, fix)
    fix = "Run `schedlab fetch` while you are online."
    return _kind_check("warning", "image", "The node image has not been pulled yet.", fix)


def _inotify(engine: Engine, image: str | None) -> Iterator[HealthCheck]:
    """The limit is that of the engine's VM, if it has one, and only a container can see that."""
    own = Path("/proc/sys/fs/inotify/max_user_instances")
    if not image and not own.exists():
        return
    limit = EngineHost.of(engine, image).inotify_instances if image else int(own.read_text())
    try:
        EngineHost(0, 0, limit).check_inotify(len(load_config().nodes))
    except SchedlabError as error:
        yield HealthCheck.of_error("inotify", error, "kind")
    else:
        yield _kind_check("ok", "inotify", f"fs.inotify.max_user_instances is {limit}.")
