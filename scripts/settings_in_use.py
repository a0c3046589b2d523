"""Every setting that the backends give to Kubernetes' programs, read from what they would run."""

from collections.abc import Iterator
from pathlib import Path

import yaml

from lab_helpers.cluster.config import load_config
from lab_helpers.cluster.embedded.control_plane import control_plane
from lab_helpers.cluster.flags import CONTROL_PLANE_PROGRAMS
from lab_helpers.cluster.kind.config import patched_config, single_node_config
from lab_helpers.cluster.kind.host import EngineHost
from lab_helpers.model.objects import Obj

Setting = tuple[str, str]  # a program, and its flag or field
_PROGRAMS = {
    "apiServer": "kube-apiserver",
    "scheduler": "kube-scheduler",
    "controllerManager": "kube-controller-manager",
}


def settings_in_use() -> dict[Setting, str]:
    """For the course's config. Each switch in a list of them is a setting of its own."""
    settings: dict[Setting, str] = {}
    for program, name, value in (*_on_embedded(), *_on_kind()):
        if name in ("feature-gates", "runtime-config"):
            switches = (switch.split("=") for switch in value.split(","))
            settings |= {(program, f"{name} {switch}"): state for switch, state in switches}
        else:
            settings[program, name] = value
    return settings


def _on_embedded() -> Iterator[tuple[str, str, str]]:
    paths = {name: Path(name) for name in CONTROL_PLANE_PROGRAMS}
    for program in control_plane(paths, 0, load_config()):
        for argument in program.command[1:]:
            name, _, value = argument.removeprefix("--").partition("=")
            yield program.name, name, value
        yield from ((program.name, name, value) for name, value in program.defaults.items())


def _on_kind() -> Iterator[tuple[str, str, str]]:
    config = load_config()
    images = {node.name: "image" for node in config.nodes}
    whole = patched_config(config, images, EngineHost(8000, 2**34, 512))
    for document in (whole, single_node_config(config, "image")):
        for holder in (document, *document["nodes"]):
            for patch in map(yaml.safe_load, holder["kubeadmConfigPatches"]):
                for program, flags in _flags_in(patch):
                    yield from ((program, name, str(value)) for name, value in flags.items())


def _flags_in(patch: Obj) -> Iterator[tuple[str, Obj]]:
    fields = {key: value for key, value in patch.items() if key != "kind"}
    if patch["kind"] == "KubeletConfiguration":
        yield "kubelet", fields
    elif patch["kind"] == "ClusterConfiguration":
        yield from ((_PROGRAMS[key], part["extraArgs"]) for key, part in fields.items())
    else:
        yield "kubelet", fields["nodeRegistration"].get("kubeletExtraArgs", {})
