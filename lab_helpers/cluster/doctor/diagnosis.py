"""All the doctor's findings, and what follows from them."""

import textwrap
from dataclasses import dataclass

from lab_helpers.cluster.doctor import containers, machine
from lab_helpers.cluster.doctor.health import HealthCheck
from lab_helpers.cluster.home import Home
from lab_helpers.cluster.install import prefetch

_SIGNS = {"ok": "ok", "warning": "note", "problem": "FAIL"}


@dataclass(frozen=True)
class Diagnosis:
    findings: list[HealthCheck]
    usable: list[str]  # the backends that nothing stops, in the order that `auto` tries them

    def text(self) -> str:
        if self.usable:
            verdict = f"Ready: `schedlab start` can use {' or '.join(self.usable)}."
        else:
            verdict = "Not ready. Mend what is marked FAIL, and run `schedlab doctor` again."
        return "\n".join([*map(line_of, self.findings), "", verdict])


def diagnose(home: Home, backend: str, online: bool = True) -> Diagnosis:
    """`backend` may be auto."""
    backends = [name for name in prefetch.backends_here() if backend in ("auto", name)]
    findings = [
        f for f in machine.platform_findings() if backend == "auto" or f.backend in (None, backend)
    ]
    if "kind" in backends:
        findings += containers.engine_findings(home, online)
    if backends:
        hopeful = _unhindered(backends, findings) or backends
        findings += machine.folder_findings(home, hopeful)
        findings += [machine.memory_finding(), *machine.program_findings(hopeful)]
        findings += machine.proxy_findings()
    return Diagnosis(findings, _unhindered(backends, findings))


def _unhindered(backends: list[str], findings: list[HealthCheck]) -> list[str]:
    hindered = {finding.backend for finding in findings if finding.level == "problem"}
    return [backend for backend in backends if not hindered & {None, backend}]


def line_of(finding: HealthCheck) -> str:
    only = f" ({finding.backend})" if finding.backend else ""
    line = f"{_SIGNS[finding.level]:<5}{finding.topic + only:<21}{finding.says}"
    return f"{line}\n{textwrap.indent(finding.fix, ' ' * 26)}" if finding.fix else line
