"""A plan as JSON, or as a shell script in which all but the commands is comment."""

import re
from dataclasses import asdict

from lab_helpers.model.objects import Obj
from lab_helpers.text.tables import table_lines
from lab_helpers.text.wording import counted, wrapped
from lab_helpers.tools.pools.plan import Plan

JSON_VERSION = 1
_WIDTH = 100
# An interactive zsh runs a pasted comment, so even comments hold nothing that a shell reads.
_UNSAFE = re.compile(r"[^A-Za-z0-9 .,:=/_+-]")


def inert(text: str) -> str:
    return _UNSAFE.sub("_", text)


def as_json(plan: Plan) -> Obj:
    return {
        "version": JSON_VERSION,
        "valid": plan.is_valid,
        "compared": plan.is_compared,
        "pools": _pools(plan),
        "problems": [asdict(problem) for problem in plan.problems],
        "warnings": plan.warnings,
        "steps": [asdict(step) for step in plan.steps],
    }


def as_script(plan: Plan) -> str:
    paragraphs = [_table(plan) if plan.is_valid else (), _verdict(plan)]
    for number, step in enumerate(plan.steps, start=1):
        paragraphs.append([*_comment(f"{number}. {step.advice}"), *step.commands])
    paragraphs.append(_undo(plan) if plan.steps else ())
    return "\n\n".join(filter(None, map("\n".join, paragraphs)))


def _pools(plan: Plan) -> list[Obj]:
    return [
        {
            "name": name,
            "dedicated": name in plan.design.dedicated,
            "nodes": [machine.hostname for machine in machines],
            "cpu": round(sum(machine.cpu for machine in machines), 3),
            "memory_gib": round(sum(machine.memory_gib for machine in machines), 3),
            "failure_domains": sorted({machine.failure_domain for machine in machines}),
        }
        for name, machines in plan.inventory.pools.items()
    ]


def _comment(text: str, indent: str = "") -> list[str]:
    return wrapped(inert(text), _WIDTH, f"# {indent}", f"#   {indent}").splitlines()


def _table(plan: Plan) -> list[str]:
    rows = [("POOL", "NODES", "CPU", "GIB", "DOMAINS", "DEDICATED")]
    rows += [
        (
            pool["name"],
            str(len(pool["nodes"])),
            f"{pool['cpu']:.10g}",
            f"{pool['memory_gib']:.10g}",
            str(len(pool["failure_domains"])),
            "yes" if pool["dedicated"] else "no",
        )
        for pool in _pools(plan)
    ]
    return [f"# {line}" for line in table_lines(rows)]


def _verdict(plan: Plan) -> list[str]:
    number = counted(len(plan.problems), "problem")
    if not plan.is_valid:
        heading = f"The inventory has {number}, so there are no commands."
    elif not plan.is_compared:
        heading = "The inventory is valid. No cluster was read, so the commands expect bare nodes."
    elif plan.problems:
        heading = f"Against the plan, the cluster has {number}."
    else:
        heading = "The cluster matches the plan."
    lines = (line for problem in plan.problems for line in _comment(problem.message, "  "))
    return [*_comment(heading), *lines]


def _undo(plan: Plan) -> list[str]:
    lines = _comment("To undo, first stop workloads from selecting the new labels.")
    for number, step in reversed(list(enumerate(plan.steps, start=1))):
        lines += (f"# undo {number}: {command}" for command in step.undo)
    return lines
