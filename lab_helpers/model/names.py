"""What Kubernetes takes as a name. None of these has a character that a shell or kubectl reads."""

import re

_DNS_PART = r"[a-z0-9](?:[-a-z0-9]*[a-z0-9])?"
_SUBDOMAIN = re.compile(rf"{_DNS_PART}(?:\.{_DNS_PART})*")
_LABEL_VALUE = re.compile(r"(?:[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?")


def is_subdomain(text: str) -> bool:
    """As a node's name, and a label's prefix, must be."""
    return len(text) <= 253 and bool(_SUBDOMAIN.fullmatch(text))


def is_label_value(text: str) -> bool:
    return bool(_LABEL_VALUE.fullmatch(text))
