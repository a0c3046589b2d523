"""All the doctor's checks, and what follows from them. `up` goes by the same routes."""

import textwrap
from dataclasses import dataclass

from lab_helpers.cluster.backend import BACKEND_NAMES, KIND_BACKENDS
from lab_helpers.cluster.choices import Choices
from lab_helpers.cluster.config import ClusterConfig, load_config
from lab_helpers.cluster.doctor import containers, machine
from lab_helpers.cluster.doctor.health import HealthCheck
from lab_helpers.cluster.home import Home
from lab_helpers.cluster.install import prefetch

_SIGNS = {"ok": "ok", "warning": "note", "problem": "FAIL"}
_OTHER_ROUTES = (
    "`--backend kind-single` needs only one container. "
    "On Linux x86-64, `--backend embedded` needs none."
)


@dataclass(frozen=True)
class Diagnosis:
    checks: list[HealthCheck]
    backends: list[str]  # those that were asked for, in the order that `auto` tries them

    @property
    def obstacles(self) -> dict[str, HealthCheck | None]:
        """The first problem of each backend."""
        problems = [check for check in self.checks if check.level == "problem"]
        return {b: next((p for p in problems if p.concerns(b)), None) for b in self.backends}

    @property
    def usable(self) -> list[str]:
        return [backend for backend, obstacle in self.obstacles.items() if not obstacle]

    def text(self) -> str:
        verdict = "Not ready. Fix what is marked FAIL, and run `schedlab doctor` again."
        if self.usable:
            first, *others = self.usable
            verdict = f"Ready: a new cluster will use the {first} backend."
            verdict += f" If that fails, it tries {', then '.join(others)}." if others else ""
        return "\n".join([*map(line_of, self.checks), "", verdict])


def find_routes(home: Home, asked: str, config: ClusterConfig, online: bool) -> Diagnosis:
    """The checks that tell one backend from another. `asked` may be auto."""
    backends = [name for name in BACKEND_NAMES if asked in ("auto", name)]
    checks = list(machine.platform_checks())
    if set(backends) & set(KIND_BACKENDS) & set(prefetch.backends_here()):
        checks += containers.engine_checks(home, config, online)
    return Diagnosis([c for c in checks if any(map(c.concerns, backends))], backends)


def diagnose(home: Home, asked: str, online: bool = True) -> Diagnosis:
    routes = find_routes(home, asked, Choices.load(home).config or load_config(), online)
    checks = list(routes.checks)
    if hopeful := routes.usable or [b for b in routes.backends if b in prefetch.backends_here()]:
        checks += machine.folder_checks(home, hopeful)
        checks += [machine.memory_check(), *machine.program_checks(hopeful)]
        checks += machine.proxy_checks()
    return Diagnosis(checks, routes.backends)


def explain_failed_start(home: Home, asked: str, obstacles: list[str]) -> str:
    """What stopped each backend, and then what else the doctor finds."""
    told = "\n".join([*obstacles, *([_OTHER_ROUTES] if asked == "kind" else [])])
    checks = diagnose(home, asked, online=False).checks
    if troubles := [line_of(c) for c in checks if c.level != "ok" and c.says not in told]:
        return "\n".join([told, "`schedlab doctor` finds:", *troubles])
    return f"{told}\n`schedlab doctor` finds nothing else wrong with this machine."


def line_of(check: HealthCheck) -> str:
    only = f" ({check.backends[0]})" if check.backends else ""
    line = f"{_SIGNS[check.level]:<5}{check.topic + only:<21}{check.says}"
    return f"{line}\n{textwrap.indent(check.fix, ' ' * 26)}" if check.fix else line
