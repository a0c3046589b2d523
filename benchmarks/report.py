"""Prints each figure beside its target."""

import sys


class Figures:
    def __init__(self, title: str) -> None:
        self._missed = False
        print(f"\n{title}", flush=True)

    def figure(self, what: str, value: float, unit: str, at_most: float | None = None) -> None:
        line = f"  {what:<62} {value:8.2f} {unit}"
        if at_most is not None:
            self._missed |= value > at_most
            line += f"  ({'MISSED' if value > at_most else 'met'}: at most {at_most:.2f})"
        print(line, flush=True)

    def finish(self) -> None:
        sys.exit(self._missed)
