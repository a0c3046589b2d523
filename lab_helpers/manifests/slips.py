"""Naming a slip on its own line. A parser often notices only on a later one."""

import re
import unicodedata

import yaml

from lab_helpers.manifests.limits import TOO_DEEP
from lab_helpers.manifests.manifest import Slip

_DASHES, _COLONS = "\u2010\u2011\u2012\u2013\u2014\u2212\uff0d\u2022", "\uff1a\ufe55\u2236\ua789"
_SPACES, _UNSEEN = "\u2002\u2003\u2009\u202f\u3000", "\u200b\u200c\u200d\u200e\u2060\xad"
_LOOK_ALIKES = {
    _DASHES: "Write a plain hyphen, `-`.",
    _COLONS: "Write a plain colon and a space, `: `.",
    _SPACES: "Write a plain space.",
    _UNSEEN: "Delete it, or type the line again.",
    "\u201c\u201d\u201e\u2018\u2019": 'Write plain quotes, `"`.',
}
# At the start, after a field's name, or inside a single word. In prose they are no slips.
_LOOK_ALIKE = re.compile(
    rf"([{''.join(_LOOK_ALIKES)}])|[\w./-]+([{_COLONS}])"
    rf"|[!-~]+([{_DASHES}{_SPACES}{_UNSEEN}])[!-~{_DASHES}]*(?:$|: )",
    re.ASCII,
)
_PASTED = {
    r".*(?<!<)<<-? ?['\"]?[A-Za-z_]+['\"]?( *[|>].*)?$": "the start of a shell's here-document",
    r"(EOF|EOT|EOL|END|YAML)$": "the end of a shell's here-document",
    r"(\(\S+\) )?([$%\u276f\u279c]|\[?[\w.-]+@[\w.-]+[^$#%]*[$#%]|PS .*>)( |$)": "a shell prompt",
    r"(!|sudo )?(kubectl|helm|kustomize|cat) ": "a shell command",
    r"(<{7}|={7}|>{7})( |$)": "the mark of a merge conflict",
    r"%(YAML|TAG) ": "a directive, which kubectl does not take",
}
_FIELD = re.compile(r" *(- +)*[\w\"'./-]+:( |$)", re.ASCII)
_NO_COLON = re.compile(r" *(\w[^:#]*$|(- +)?[\w./-]+:\S)")
_COLON_FIX = "Write a field as `name: value`, with a space after the colon."
_FIXES = {
    r"'\\t'|a tab": "Indent with spaces, not tabs.",
    "'`'": "Remove the backticks that came with the pasted text.",
    "mapping values": "Check this line's indentation, and that the line above has its `: `.",
    "expected ':'": _COLON_FIX,
    "end of stream|document (separator|indicator)": "A quote or a bracket is never closed.",
    "escape": "Put the text in single quotes, where a backslash is just a backslash.",
    "any token|alphabetic": "Put the value in quotes.",
}


def look_alike(text: str, line: int) -> Slip | None:
    """A character that a word processor or an input method put in the place of YAML's own."""
    if not (match := _LOOK_ALIKE.match(text)):
        return None
    sign = match[match.lastindex or 0]
    name = unicodedata.name(sign).lower().replace("fullwidth", "full-width")
    fix = next(fix for signs, fix in _LOOK_ALIKES.items() if sign in signs)
    return Slip(line, f"the {name} (U+{ord(sign):04X}) here means nothing to YAML.", fix)


def blame(error: Exception, text: str, reword: bool) -> tuple[int, str]:
    """The line of `text`, counted from 0, that made the parser fail, and what to do about it."""
    if not isinstance(error, yaml.MarkedYAMLError):
        control = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, control.start() if control else 0)
        return line, "remove the invisible control character."
    if "nesting depth" in str(error.problem) and error.problem_mark:
        return error.problem_mark.line, f"this {TOO_DEEP}"
    error = _reworded(error, text) if reword and len(text) < 100_000 else error
    lines = text.removesuffix("\n---").removesuffix("\n").split("\n")
    # For something left open, the parser only notices further down.
    opened = re.search("simple key|quoted scalar|flow", error.context or "")
    mark, problem = error.context_mark if opened else error.problem_mark, str(error.problem)
    first = line = min(mark.line if mark else 0, len(lines) - 1)
    while first and not _FIELD.match(lines[first - 1]):
        first -= 1
    if first and re.search(r": [|>]\S*\s*$", lines[first - 1]):  # a block of text may hold anything
        first = line
    for number in range(first, line + 1):
        written = lines[number].strip(" \t").removeprefix("- ")[:500]
        if slip := look_alike(written, number):
            return number, str(slip)
        for pattern, what in _PASTED.items():
            if re.match(pattern, written) and not re.match(r"#|\s*- |[\w./-]+: ", lines[number]):
                return number, f"this is {what}. Remove it, and keep only the YAML."
    if "mapping values" in problem and first < line and _NO_COLON.match(lines[first]):
        return first, f"this is not valid YAML (could not find expected ':'). {_COLON_FIX}"
    other = "Close the bracket." if opened else "Line it up with the fields that it belongs with."
    fix = next((fix for sign, fix in _FIXES.items() if re.search(sign, problem)), other)
    return line, f"this is not valid YAML ({problem}). {fix}"


def _reworded(error: yaml.MarkedYAMLError, text: str) -> yaml.MarkedYAMLError:
    """PyYAML's own parser is slow and stricter about tabs, but it names what it found."""
    try:
        list(yaml.parse(text, yaml.SafeLoader))
    except (yaml.YAMLError, ValueError) as other:
        if isinstance(other, yaml.MarkedYAMLError) and other.problem_mark and error.problem_mark:
            return other if other.problem_mark.line == error.problem_mark.line else error
    return error
