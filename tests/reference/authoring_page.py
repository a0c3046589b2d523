"""Reads docs/authoring.md: the names in its tables, and the files and cells of its example."""

import re

from lab_helpers import material

TEXT = (material.ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
# A row begins with `name`, `owner.name`, or either with its parameters.
ROWS = re.findall(r"^\| `(?:(\w+)\.)?(\w+)(\(.*?\))?` \|", TEXT, re.MULTILINE)
FILES = dict(re.findall(r"^`([\w/.]+)`\n\n```\w+\n(.*?)^```", TEXT, re.MULTILINE | re.DOTALL))
CELLS = re.findall(r"^```ipython\n(.*?)\n```", TEXT, re.MULTILINE | re.DOTALL)


def listed(*owners):
    """The names that the page lists for these owners. "" is the module itself."""
    return {name for owner, name, _ in ROWS if owner in owners}
