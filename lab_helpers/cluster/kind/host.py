"""The machine that kind's nodes share. Under Docker Desktop it is a virtual one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from lab_helpers.cluster.engine import Engine
from lab_helpers.errors import SchedlabError
from lab_helpers.model.quantities import parse_quantity

# Asked inside a container, because that is what a kubelet will see. The engine's own figures
# leave out huge pages, and count only the CPUs that it may use.
_QUESTIONS = """
echo "CPUs: $(getconf _NPROCESSORS_ONLN)"
echo "Inotify: $(cat /proc/sys/fs/inotify/max_user_instances)"
cat /proc/meminfo
"""
# Makes the usual limit of 128 enough for three nodes, which is what kind's users report.
_INOTIFY_PER_NODE = 40
_ADVISED_INOTIFY = 512


@dataclass(frozen=True)
class EngineHost:
    millicores: int
    memory: int  # bytes, without the huge pages, which a kubelet leaves out too
    inotify_instances: int

    @classmethod
    def of(cls, engine: Engine, image: str) -> "EngineHost":
        options = ("--rm", "--network=none", "--entrypoint=/bin/sh")
        return cls.parse(engine.run("run", *options, image, "-c", _QUESTIONS))

    @classmethod
    def parse(cls, answers: str) -> "EngineHost":
        figures = {name: int(n) for name, n in re.findall(r"^(\w+): +(\d+)", answers, re.MULTILINE)}
        kibibytes = figures["MemTotal"] - figures.get("Hugetlb", 0)
        return cls(figures["CPUs"] * 1000, kibibytes * 1024, figures["Inotify"])

    def reserve_all_but(self, allocatable: Mapping[str, str]) -> str:
        """The kubelet's --system-reserved that leaves this much allocatable."""
        millicores, memory = (parse_quantity(key, allocatable[key]) for key in ("cpu", "memory"))
        if millicores > self.millicores or memory > self.memory:
            raise SchedlabError(
                f"The container engine has {_size(self.millicores, self.memory)}, and a node needs "
                f"{_size(millicores, memory)}.\n"
                "Give it more (in Docker Desktop: Settings, Resources)."
            )
        return f"cpu={self.millicores - millicores}m,memory={self.memory - memory}"

    def check_inotify(self, nodes: int) -> None:
        """Too low a limit would show minutes later, as a node that never joins."""
        if self.inotify_instances < min(nodes * _INOTIFY_PER_NODE, _ADVISED_INOTIFY):
            raise SchedlabError(
                f"fs.inotify.max_user_instances is {self.inotify_instances}, too low for {nodes} "
                "nodes.\n"
                f"Run `sudo sysctl fs.inotify.max_user_instances={_ADVISED_INOTIFY} "
                "fs.inotify.max_user_watches=524288`, in the engine's VM if it has one."
            )


def _size(millicores: int, memory: int) -> str:
    return f"{millicores / 1000:g} CPU and {memory / 2**30:.1f} GiB"
