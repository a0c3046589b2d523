"""What can be wrong with an inventory whose every cell is sound."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from lab_helpers.text.wording import counted, listed
from lab_helpers.tools.pools.design import Design
from lab_helpers.tools.pools.inventory import Inventory, Machine


@dataclass(frozen=True)
class Problem:
    kind: str
    message: str
    nodes: list[str]


def inventory_problems(inventory: Inventory, design: Design) -> Iterator[Problem]:
    yield from _repeats(inventory.machines)
    yield from _spellings(inventory.machines, "pool")
    yield from _spellings(inventory.machines, "failure_domain")
    for pool, machines in inventory.pools.items():
        domains = sorted({machine.failure_domain for machine in machines})
        if len(domains) < design.min_domains[pool]:
            yield Problem(
                "few-domains",
                f"The pool {pool} spans {counted(len(domains), 'failure domain')} and needs "
                f"{design.min_domains[pool]}. Its nodes are all in {listed(domains)}.",
                _names(machines),
            )


def _repeats(machines: list[Machine]) -> Iterator[Problem]:
    by_name = defaultdict(list)
    for machine in machines:
        by_name[machine.hostname].append(machine)
    for name, copies in by_name.items():
        if len({copy.pool for copy in copies}) > 1:
            where = listed([f"{copy.pool} in row {copy.row}" for copy in copies])
            message = f"{name} is in more than one pool: {where}. A node has one main pool."
            yield Problem("two-pools", message, [name])
        elif len(copies) > 1:
            rows = listed([str(copy.row) for copy in copies])
            yield Problem("duplicate", f"{name} is listed more than once, in rows {rows}.", [name])


def _spellings(machines: list[Machine], column: str) -> Iterator[Problem]:
    """rack-1 and rack_01 would pass for two failure domains."""
    by_words = defaultdict(list)
    for machine in machines:
        words = re.findall(r"[a-z]+|\d+", getattr(machine, column))
        by_words[tuple(word.lstrip("0") for word in words)].append(machine)
    for alike in by_words.values():
        rows = {getattr(machine, column): machine.row for machine in reversed(alike)}
        if len(rows) > 1:
            where = listed([f"{spelling} in row {row}" for spelling, row in sorted(rows.items())])
            message = f"One {column.replace('_', ' ')} is spelt in different ways: {where}."
            yield Problem("spelling", message, _names(alike))


def _names(machines: list[Machine]) -> list[str]:
    return sorted({machine.hostname for machine in machines})
