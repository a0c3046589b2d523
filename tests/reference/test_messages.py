"""The rows of docs/messages.md, held against the rules and against the real programs."""

import ast
import inspect
import re
import shlex
import subprocess
from itertools import product

from lab_helpers.cluster.install.programs import require
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.scheduler import verdict
from lab_helpers.scheduler.plugins import RULES
from scripts.reference_pages import rows_of
from tests.builders import pod
from tests.scheduler.differential.worlds import FIXTURES, World

ROWS = rows_of("messages")
MODELLED = [row for row in ROWS["filters"] + ROWS["whole_pod"] if row.get("modelled", True)]
ADVICE = "Correct scripts/reference/messages.yaml."
REASON_AT = {"self.fail": 0, "Failure": 2, "self.missing": 4}


def reasons_in(module):
    """Each text that a module can give as a reason, with … for what varies.

    Read from its source, since no set of examples is sure to reach every branch.
    """
    nodes = list(ast.walk(ast.parse(inspect.getsource(module))))
    assigned = [(ast.unparse(n.targets[0]), n.value) for n in nodes if isinstance(n, ast.Assign)]

    def texts(node):
        match node:
            case ast.Constant(str(text)):
                return {text}
            case ast.Name(name) if isinstance(getattr(module, name, None), str):
                return {getattr(module, name)}
            case ast.Name(name) if values := [v for target, v in assigned if target == name]:
                return set().union(*map(texts, values))
            case ast.JoinedStr(parts):
                return set(map("".join, product(*map(texts, parts))))
            case ast.FormattedValue(value):
                return texts(value)
        return {"…"}

    given = []
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        if (position := REASON_AT.get(ast.unparse(call.func))) is not None:
            given += call.args[position : position + 1]
            given += [keyword.value for keyword in call.keywords if keyword.arg == "reason"]
    # A rule's public constants are reasons too, wherever they are used.
    if module is not verdict:
        given += [value for name, value in assigned if re.fullmatch("[A-Z][A-Z_]*", name)]
    return set().union(*map(texts, given))


REASONS = {rule.__name__: reasons_in(inspect.getmodule(rule)) for rule in RULES}


def test_no_reason_lacks_a_row_and_no_row_lacks_a_reason():
    reasons = reasons_in(verdict).union(*REASONS.values())
    assert sorted(row["says"] for row in MODELLED) == sorted(reasons), ADVICE


def test_each_row_is_under_the_filter_that_gives_it():
    for row in (row for row in MODELLED if "plugin" in row):
        assert row["says"] in REASONS[row["plugin"]], ADVICE


def test_what_the_rules_say_of_random_clusters_is_in_the_right_table():
    counted, whole = set(), set()
    for world in map(World, range(25)):
        snapshot = Snapshot(FIXTURES + world.objects)
        for subject in world.subjects:
            ruling = verdict.judge(snapshot, subject)
            counted |= set(ruling.reasons)
            whole |= {blocker.reason for blocker in ruling.blockers if blocker.reason}
    assert len(counted) > 10 and whole
    for reasons, section in ((counted, "filters"), (whole, "whole_pod")):
        known = "|".join(re.escape(row["says"]).replace("…", ".+") for row in ROWS[section])
        assert not [reason for reason in reasons if not re.fullmatch(known, reason)], ADVICE


def test_the_scheduler_has_the_reasons_that_the_rules_do_not_model():
    program = require("kube-scheduler")["kube-scheduler"].read_bytes()
    others = [row for row in ROWS["filters"] + ROWS["preemption"] if row not in MODELLED]
    assert others
    assert not [row["says"] for row in others if row["says"].encode() not in program], ADVICE


def test_kubectl_takes_every_next_command(cluster):
    cluster.kube.create(pod("web"))
    words = {"POD": "web", "NODE": "worker-a1", "KEY": "disk", "SELECTOR": "app=web"}
    words |= {"pod/POD": "pod/web", "CLAIM": "absent", "VOLUME": "absent"}
    for command in sorted({row["next"] for rows in ROWS.values() for row in rows}):
        arguments = [words.get(word, word) for word in shlex.split(command)]
        run = subprocess.run(arguments, env=cluster.environment(), capture_output=True, text=True)
        assert run.returncode == 0 or "(NotFound)" in run.stderr, f"{command}: {run.stderr}"
