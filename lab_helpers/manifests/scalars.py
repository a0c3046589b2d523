"""What a scalar means to kubectl, whose YAML is Go's: no dates, no base 60, and `n` is false."""

import base64
import math
import re
from array import array
from contextlib import suppress

Scalar = str | float | bool | None

STANDARD_TAG = "tag:yaml.org,2002:"
_WORDS: dict[str, Scalar] = {
    **dict.fromkeys(("y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE"), True),
    **dict.fromkeys(("n", "N", "no", "No", "NO", "false", "False", "FALSE"), False),
    "on": True,
    "On": True,
    "ON": True,
    "off": False,
    "Off": False,
    "OFF": False,
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
}
_NOT_FINITE = re.compile(r"[+-]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_INTEGER = re.compile(r"[+-]?(0x[0-9a-f]+|0o[0-7]+|0b[01]+|(0[0-7]*)|[1-9][0-9]{0,19})", re.I)
_FLOAT = re.compile(r"[+-]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][+-]?[0-9]+)?")
_TAGGED = {"int": (int,), "float": (int, float), "bool": (bool,), "null": (type(None),)}


def unquoted(text: str) -> Scalar:
    if text in _WORDS or text[0] not in "+-.0123456789":
        return _WORDS.get(text, text)
    if _NOT_FINITE.fullmatch(text):
        raise ValueError(
            f"kubectl reads `{text}` as a number that JSON cannot hold. Put it in quotes."
        )
    digits = re.sub(r"^0b([+-])(?=[01]+$)", r"\g<1>0b", text.replace("_", ""))
    if match := _INTEGER.fullmatch(digits):
        number = int(digits, 8 if match[2] else 0)
        if -(2**63) <= number < 2 ** (63 if digits[0] in "+-" else 64):
            return number
    with suppress(ValueError):  # after a leading point, `_` may stand only between digits
        if _FLOAT.fullmatch(digits) and math.isfinite(float(text if text[0] == "." else digits)):
            return float(digits)
    return text


def tagged(text: str, tag: str) -> Scalar:
    name = tag.removeprefix(STANDARD_TAG)
    with suppress(ValueError):
        if name == "binary":
            return base64.b64decode(text.replace("\n", ""), validate=True).decode(errors="replace")
        if name not in _TAGGED:
            return text
        if type(value := unquoted(text)) in _TAGGED[name]:
            return value
    raise ValueError(f"`{text[:60]}` is not a `!!{name}`. Remove the tag.")


def as_written(text: str) -> Scalar:
    """For a dump: only what can be spelt back exactly is not text, so `1.10` stays as it is."""
    if text in _WORDS:
        return _WORDS[text] if text in ("true", "false") or _WORDS[text] is None else text
    return int(text) if text[0] <= "9" and re.fullmatch(r"0|-?[1-9][0-9]{0,18}", text) else text


def as_sent(value: Scalar) -> Scalar:
    """kubectl sends 2.0 as 2."""
    return int(value) if type(value) is float and value.is_integer() else value


def as_key(value: Scalar) -> str:
    """kubectl spells a key anew, and a fraction in the fewest digits of single precision."""
    if not isinstance(value, float):
        return value if isinstance(value, str) else str(value).lower()
    single = array("f", [value])
    text = next(t for n in range(9) if array("f", [float(t := f"{single[0]:.{n}e}")]) == single)
    is_short = 1e-4 <= abs(float(text)) < 1e6 or not single[0]
    return repr(float(text)).removesuffix(".0") if is_short else text.replace("inf", ".inf")
