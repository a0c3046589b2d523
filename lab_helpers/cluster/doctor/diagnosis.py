"""All the doctor's checks, and what follows from them."""

import textwrap
from dataclasses import dataclass

from lab_helpers.cluster.doctor import containers, machine
from lab_helpers.cluster.doctor.health import HealthCheck
from lab_helpers.cluster.home import Home
from lab_helpers.cluster.install import prefetch

_SIGNS = {"ok": "ok", "warning": "note", "problem": "FAIL"}


@dataclass(frozen=True)
class Diagnosis:
    checks: list[HealthCheck]
    usable: list[str]  # the backends that nothing stops, in the order that `auto` tries them

    def text(self) -> str:
        if self.usable:
            verdict = f"Ready: `schedlab start` can use {' or '.join(self.usable)}."
        else:
            verdict = "Not ready. Mend what is marked FAIL, and run `schedlab doctor` again."
        return "\n".join([*map(line_of, self.checks), "", verdict])


def diagnose(home: Home, backend: str, online: bool = True) -> Diagnosis:
    """`backend` may be auto."""
    backends = [name for name in prefetch.backends_here() if backend in ("auto", name)]
    checks = [
        f for f in machine.platform_checks() if backend == "auto" or f.backend in (None, backend)
    ]
    if "kind" in backends:
        checks += containers.engine_checks(home, online)
    if backends:
        hopeful = _unhindered(backends, checks) or backends
        checks += machine.folder_checks(home, hopeful)
        checks += [machine.memory_check(), *machine.program_checks(hopeful)]
        checks += machine.proxy_checks()
    return Diagnosis(checks, _unhindered(backends, checks))


def _unhindered(backends: list[str], checks: list[HealthCheck]) -> list[str]:
    hindered = {check.backend for check in checks if check.level == "problem"}
    return [backend for backend in backends if not hindered & {None, backend}]


def line_of(check: HealthCheck) -> str:
    only = f" ({check.backend})" if check.backend else ""
    line = f"{_SIGNS[check.level]:<5}{check.topic + only:<21}{check.says}"
    return f"{line}\n{textwrap.indent(check.fix, ' ' * 26)}" if check.fix else line
