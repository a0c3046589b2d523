"""Devices, and who holds them, in words."""

import re
from collections.abc import Iterable, Sequence

from lab_helpers.model.devices import Device
from lab_helpers.model.objects import Obj, name_of, namespace_of
from lab_helpers.text.wording import listed

NO_DEVICES = "cannot allocate all claims"  # the scheduler's words
NOT_EVALUATED = "schedlab does not evaluate device selectors"
_MOST_TRAITS = 4


def name_holders(claims: Iterable[Obj], namespace: str) -> str:
    """Such as "pods `a`, `b`", for a reader who is in `namespace`."""
    pods, unused = set[str](), set[str]()
    for claim in claims:
        prefix = "" if namespace_of(claim) == namespace else f"{namespace_of(claim)}/"
        users = (claim.get("status") or {}).get("reservedFor") or ()
        pods |= {f"`{prefix}{user.get('name')}`" for user in users}
        unused |= set() if users else {f"`{prefix}{name_of(claim)}`"}
    groups = ((noun, sorted(names)) for noun, names in (("pod", pods), ("claim", unused)) if names)
    return " and ".join(f"{noun}{'s' * bool(names[1:])} {listed(names)}" for noun, names in groups)


def traits_of(device: Device, wanted: Sequence[str]) -> str:
    """The attributes and capacities that the `wanted` texts name, or else its first few."""
    words = set(re.findall(r"\w+", " ".join(wanted)))
    traits = device.attributes | device.capacity
    named = [name for name in traits if name.rpartition("/")[2] in words]
    shown = [f"{name}={_spelt(traits[name])}" for name in named or list(traits)[:_MOST_TRAITS]]
    shown += [f"taint {taint.get('key')}" for taint in device.source.get("taints") or ()]
    return ", ".join([device.driver, *shown])


def _spelt(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
