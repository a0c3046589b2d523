"""What the rule builders share: each writes one part of a workload's pod template."""

from abc import abstractmethod
from typing import ClassVar

from lab_helpers.board.controls.control import Control, Proposal
from lab_helpers.board.controls.patches import ROLLS_OUT, UNCHANGED, overwriting, patching
from lab_helpers.board.fields import Choice, Field, Kit
from lab_helpers.model.objects import Obj, name_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import template_of

REPLACE, ADD = "replace them", "add to them"


class Builder(Control):
    parts: ClassVar[tuple[str, ...]]  # the fields that it writes
    within: ClassVar[str | None] = None  # the field of the pod spec that holds them, if any

    @abstractmethod
    def build_rule(self, kit: Kit) -> list[Field]: ...

    @abstractmethod
    def load(self, rules: Obj, workload: Obj) -> None:
        """Fills the fields from the workload's last rule, so that one can be varied."""

    @abstractmethod
    def write(self, rules: Obj, snapshot: Snapshot) -> Obj:
        """`rules`, which it must not change, with the rule in the fields added."""

    def ways_to_add(self) -> dict[str, str]:
        return {REPLACE: REPLACE, ADD: ADD}

    def build(self, kit: Kit) -> list[Field]:
        self.others = Choice(kit, "Its present rules", REPLACE, ADD)
        return [self.targets.workload, *self.build_rule(kit), self.others]

    def propose(self, snapshot: Snapshot) -> Proposal:
        workload = self.targets.chosen_workload(snapshot)
        spec = template_of(workload)["spec"]
        holder = (spec.get(self.within) or {}) if self.within else spec
        rules = {part: holder[part] for part in self.parts if holder.get(part)}
        if self.should_load(workload, rules):
            self.load(rules, workload)
        self.others.shown = bool(rules)
        self.others.offer(self.ways_to_add())
        wanted = self.write({} if self.others.value == REPLACE else rules, snapshot)
        changed, same = f"{name_of(workload)} {ROLLS_OUT}", f"{name_of(workload)} {UNCHANGED}"
        patch = self._patch(rules, wanted)
        apply = patching(self.kube, workload, patch, "Apply", same if wanted == rules else changed)
        removal = self._patch(rules, {})
        clear = patching(self.kube, workload, removal, "Remove its rules", changed, as_yaml=False)
        return Proposal([apply, clear] if rules else [apply])

    def _patch(self, rules: Obj, wanted: Obj) -> Obj:
        change = overwriting(rules, wanted)
        return {"spec": {"template": {"spec": {self.within: change} if self.within else change}}}


def with_entry(entries: list[Obj] | None, entry: Obj, *identity: str) -> list[Obj]:
    """Appends `entry`, in place of any that agrees with it on the `identity` fields."""

    return [*(e for e in entries or [] if any(e.get(f) != entry.get(f) for f in identity)), entry]
