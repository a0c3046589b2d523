"""Lists and label selectors as one line of text, and back again with nothing lost."""

import json
import re
from collections.abc import Iterable

from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj

EVERY_POD = "{}"

_PLAIN = r'[^\s,"()=!]+'
_WORD = rf'(?:"(?:[^"\\]|\\.)*"|{_PLAIN})'
_ITEM = re.compile(rf"\s*({_WORD})?\s*(?:,|$)")
_REQUIREMENT = re.compile(
    rf"\s*(?:!\s*(?P<absent>{_WORD})|(?P<key>{_WORD})"
    rf"(?:\s*(?P<sign>==?|!=)\s*(?P<value>{_WORD})?"
    rf'|\s+(?P<set>(?i:in|notin))\s*\((?P<values>(?:"(?:[^"\\]|\\.)*"|[^")])*)\))?)?\s*(?:,|$)'
)
_SET_OPERATORS = {"in": "In", "notin": "NotIn"}


def list_text(values: Iterable[str]) -> str:
    """A value that is empty, or has a comma or a space, gets double quotes."""
    return ", ".join(map(_quoted, values))


def parse_list(text: str) -> list[str]:
    advice = (
        "Put commas between values. Put a value with special characters in double quotes: "
        '`a, "b c"`.'
    )
    return [_unquoted(match[1]) for match in _matches(_ITEM, text, advice) if match[1]]


def selector_text(selector: Obj | None) -> str:
    """As `kubectl get -l` takes it. No selector is no text, and an empty selector is `{}`."""
    if selector is None:
        return ""
    pairs = (selector.get("matchLabels") or {}).items()
    parts = [f"{_quoted(key)}={_quoted(value)}" for key, value in pairs]
    for expression in selector.get("matchExpressions") or ():
        key, operator = _quoted(expression["key"]), expression["operator"]
        in_set = f"{key} {operator.lower()} ({list_text(expression.get('values') or ())})"
        parts.append({"Exists": key, "DoesNotExist": f"!{key}"}.get(operator, in_set))
    return ", ".join(parts) or EVERY_POD


def parse_selector(text: str) -> Obj | None:
    if text.strip() in ("", EVERY_POD):
        return {} if text.strip() else None
    labels: dict[str, str] = {}
    expressions: list[Obj] = []
    advice = "Write the pods' labels like `app=web, tier in (a, b), !canary`, or `{}` for all pods."
    for match in _matches(_REQUIREMENT, text, advice):
        if not (word := match["key"] or match["absent"]):
            continue
        key, value = _unquoted(word), _unquoted(match["value"] or "")
        if match["set"]:
            operator = _SET_OPERATORS[match["set"].lower()]
            values = parse_list(match["values"])
            expressions.append({"key": key, "operator": operator, "values": values})
        elif not match["sign"]:
            expressions.append(
                {"key": key, "operator": "Exists" if match["key"] else "DoesNotExist"}
            )
        elif match["sign"] == "!=":
            expressions.append({"key": key, "operator": "NotIn", "values": [value]})
        elif labels.setdefault(key, value) != value:
            raise SchedlabError(
                f"A label has one value. To allow two values, write `{key} in (a, b)`."
            )
    parts = {"matchLabels": labels, "matchExpressions": expressions}
    if not labels and not expressions:
        raise SchedlabError(advice)
    return {name: part for name, part in parts.items() if part}


def _matches(pattern: re.Pattern[str], text: str, advice: str) -> list[re.Match[str]]:
    """One after the other, with nothing between them."""
    matches, position, text = [], 0, text.strip()
    while position < len(text):
        if not (match := pattern.match(text, position)):
            raise SchedlabError(advice)
        matches.append(match)
        position = match.end()
    return matches


def _quoted(word: str) -> str:
    return word if re.fullmatch(_PLAIN, word) and word != EVERY_POD else json.dumps(word)


def _unquoted(word: str) -> str:
    try:
        return str(json.loads(word)) if word.startswith('"') else word
    except ValueError:
        raise SchedlabError(f"Cannot read `{word}`. Write a backslash twice.") from None
