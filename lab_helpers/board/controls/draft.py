"""A workload's rules of one kind, with the changes that the learner has not applied yet."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from lab_helpers.board.controls.fields import Texts
from lab_helpers.model.objects import Obj

SpecPath = tuple[str, ...]  # from the pod spec down to a list of rules


class PlacedRule(NamedTuple):
    path: SpecPath
    body: Obj


@dataclass
class DraftRule:
    id: str
    base: PlacedRule  # as it is stored; or, for a new rule, as it began
    is_new: bool = False
    is_removed: bool = False
    typed: Texts = field(default_factory=dict)
    sent: tuple[PlacedRule, Texts] | None = None  # at the last Apply: the rule, and `typed`


class RuleDraft:
    def __init__(self, uid: str, stored: list[PlacedRule]) -> None:
        self.uid = uid
        self.stored = stored
        self.count = 0
        self.rules = [self._new(rule) for rule in stored]
        self.open = self.rules[-1] if self.rules else None
        self.lost_edit = False

    def add(self, rule: PlacedRule) -> None:
        self.open = self._new(rule, is_new=True)
        self.rules.append(self.open)

    def remove(self, rule: DraftRule) -> None:
        """A stored rule stays in the list until Apply, so that it can be put back."""
        rule.is_removed = True
        if rule.is_new:
            self.rules.remove(rule)
            self.open = None if self.open is rule else self.open

    def discard(self) -> None:
        self.rules = [rule for rule in self.rules if not rule.is_new]
        for rule in self.rules:
            rule.is_removed, rule.typed, rule.sent = False, {}, None
        self.open = self.open if self.open in self.rules else None

    def follow(self, stored: list[PlacedRule]) -> None:
        """Carries each change over to the rule that it was made to, and never to another."""
        if stored == self.stored:
            return
        spare = list(self.rules)
        found: dict[int, DraftRule] = {}

        def match(is_same: Callable[[DraftRule, PlacedRule], bool]) -> None:
            for index, now in enumerate(stored):
                rule = next((rule for rule in spare if is_same(rule, now)), None)
                if rule and index not in found:
                    spare.remove(rule)
                    found[index] = rule

        match(lambda rule, now: rule.sent is not None and rule.sent[0] == now)
        for rule in found.values():  # these were applied; what was typed since then stays
            sent = rule.sent[1] if rule.sent else {}
            rule.typed = dict(rule.typed.items() - sent.items())
            rule.is_new, rule.sent = False, None
        match(lambda rule, now: not rule.is_new and rule.base == now)
        # A rule that was only looked at may as well show what a cell has made of it.
        match(lambda rule, _: not (rule.is_new or rule.is_removed or rule.typed))
        for index, rule in found.items():
            rule.base = stored[index]
        was_empty, self.stored = not self.rules, stored
        self.rules = [found.get(index) or self._new(now) for index, now in enumerate(stored)]
        self.rules += [rule for rule in spare if rule.is_new]
        self.lost_edit = any(r.typed and not (r.is_new or r.is_removed) for r in spare)
        if self.open not in self.rules:
            self.open = self.rules[-1] if was_empty and self.rules else None

    def _new(self, rule: PlacedRule, is_new: bool = False) -> DraftRule:
        self.count += 1
        return DraftRule(str(self.count), rule, is_new)
