"""How long the course takes to validate. On the embedded backend."""

import subprocess
import sys
import time

from benchmarks.report import Figures

CORE = [f"{number:02}" for number in range(1, 9)]


def minutes_to_verify(*labs: str) -> float:
    started = time.perf_counter()
    verify = [sys.executable, "-m", "lab_helpers", "verify", "--backend", "embedded"]
    subprocess.run([*verify, *labs], check=True, stdout=sys.stderr)
    return (time.perf_counter() - started) / 60


def main() -> None:
    report = Figures("schedlab verify, on embedded")
    report.figure("labs 01 to 08", minutes_to_verify(*CORE), "min", at_most=8)
    report.figure("the whole course", minutes_to_verify(), "min", at_most=10)
    report.finish()


if __name__ == "__main__":
    main()
