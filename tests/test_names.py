"""One name means one thing."""

import ast
from collections import defaultdict
from pathlib import Path

import lab_helpers


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for file in Path(lab_helpers.__file__).parent.rglob("*.py"):
        for statement in ast.parse(file.read_bytes()).body:
            if isinstance(statement, ast.ClassDef) and not statement.name.startswith("_"):
                homes[statement.name].append(file.name)
    assert "Lab" in homes
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
