"""What the options ask of the pools: their labels, their taints, and how far they must spread."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from lab_helpers.errors import SchedlabError
from lab_helpers.model.names import is_subdomain
from lab_helpers.model.objects import Obj
from lab_helpers.text.spelling import near_miss
from lab_helpers.text.wording import listed
from lab_helpers.tools.pools.inventory import Machine

_DEFAULT_DOMAINS = 2
_RESERVED = re.compile(r"(.+\.)?(kubernetes|k8s)\.io")
_FOR_ADMINISTRATORS = re.compile(r"(.+\.)?node-restriction\.kubernetes\.io")


@dataclass(frozen=True)
class Design:
    prefix: str  # empty, or with its slash
    dedicated: frozenset[str]
    min_domains: dict[str, int]  # for each pool

    @classmethod
    def from_options(
        cls,
        pools: Collection[str],
        prefix: str = "",
        dedicated: Sequence[str] = (),
        min_domains: Sequence[str] = (),
    ) -> "Design":
        closed = frozenset(_pool(name, pools, "--dedicated") for name in _items(dedicated))
        return cls(_prefix(prefix), closed, _min_domains(min_domains, pools))

    @property
    def pool_key(self) -> str:
        return f"{self.prefix}pool"

    @property
    def taint_key(self) -> str:
        return f"{self.prefix}dedicated"

    def labels(self, machine: Machine) -> dict[str, str]:
        return {
            self.pool_key: machine.pool,
            f"{self.prefix}disk-type": machine.disk_type,
            f"{self.prefix}failure-domain": machine.failure_domain,
        }

    def taint(self, pool: str) -> Obj | None:
        """NoSchedule, so that no plan evicts a pod."""
        taint = {"key": self.taint_key, "value": pool, "effect": "NoSchedule"}
        return taint if pool in self.dedicated else None


def _items(options: Sequence[str]) -> list[str]:
    """An option may be repeated, or list several items."""
    items = (item.strip().lower() for option in options for item in option.split(","))
    return [item for item in items if item]


def _pool(name: str, pools: Collection[str], option: str) -> str:
    if name in pools:
        return name
    guess = near_miss(name, pools)
    advice = f"Did you mean {guess}?" if guess else f"It has: {listed(sorted(pools), 20)}."
    raise SchedlabError(f"{option} names {name!r}, but the inventory has no such pool. {advice}")


def _prefix(option: str) -> str:
    if not option:
        return ""
    prefix = option.strip().lower().removesuffix("/")
    if not is_subdomain(prefix):
        raise SchedlabError(f"--prefix is {option!r}, and must be a DNS name, such as example.com.")
    if _RESERVED.fullmatch(prefix) and not _FOR_ADMINISTRATORS.fullmatch(prefix):
        raise SchedlabError(
            f"The prefix {prefix} is reserved for Kubernetes itself. "
            "Use a domain of your own, or node-restriction.kubernetes.io."
        )
    return f"{prefix}/"


def _min_domains(options: Sequence[str], pools: Collection[str]) -> dict[str, int]:
    general, special = _DEFAULT_DOMAINS, {}
    for item in _items(options):
        pool, equals, number = (part.strip() for part in item.rpartition("="))
        if not re.fullmatch(r"[1-9][0-9]{0,3}", number):
            raise SchedlabError(
                f"--min-domains is {item!r}. Give a number from 1 up, as in 3 or data=3."
            )
        if equals:
            special[_pool(pool, pools, "--min-domains")] = int(number)
        else:
            general = int(number)
    return dict.fromkeys(pools, general) | special
