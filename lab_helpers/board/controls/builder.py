"""What the rule builders share: each lists a workload's rules of one kind, and edits them.

A rule is never built again from its fields. Only the fields that were changed are written into
the stored rule, so that whatever the form does not show stays as it is.
"""

from abc import abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, ClassVar

from lab_helpers.board.controls.contract import FieldView, RuleState, RulesView, RuleView
from lab_helpers.board.controls.control import Control, Deadlines, Proposal, note, warning
from lab_helpers.board.controls.difference import difference
from lab_helpers.board.controls.draft import DraftRule, PlacedRule, RuleDraft, SpecPath
from lab_helpers.board.controls.fields import Texts
from lab_helpers.board.controls.patches import held_back, in_template, patching
from lab_helpers.board.controls.targets import Target, WorkloadAim
from lab_helpers.board.host import Host
from lab_helpers.errors import SchedlabError
from lab_helpers.model.fields import merge_patch
from lab_helpers.model.objects import Obj, uid_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.model.templates import template_of


class Builder(Control):
    buttons = ("Apply",)
    aims_with = WorkloadAim
    paths: ClassVar[tuple[SpecPath, ...]]
    noun: ClassVar[str]

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        # For each workload, because a click on a pod aims at another one.
        self._drafts: dict[str, RuleDraft] = {}
        self._draft: RuleDraft | None = None
        self._workload: Obj | None = None

    @abstractmethod
    def first_rule(self, workload: Obj, others: list[PlacedRule]) -> PlacedRule:
        """What a new rule starts as."""

    @abstractmethod
    def read(self, rule: PlacedRule) -> Texts: ...

    @abstractmethod
    def write(self, rule: PlacedRule, texts: Texts, changed: set[str]) -> PlacedRule:
        """A copy of the rule, with the `changed` ones of the texts written into it."""

    @abstractmethod
    def form(self, texts: Texts, snapshot: Snapshot) -> list[FieldView]: ...

    @abstractmethod
    def describe(self, rule: PlacedRule) -> str: ...

    def remark(self, rules: list[PlacedRule]) -> str:
        """On how these rules work together."""
        return ""

    def unpack(self, stored: Any) -> list[Obj]:
        """The rules in what stands at one of its paths."""
        return list(stored)

    def pack(self, bodies: list[Obj]) -> object:
        return bodies

    def follow(self, choice: str, target: Target | None) -> None:
        draft = self._drafts.get(choice)
        if target:
            stored = self._stored(target.obj)
            if not draft or draft.uid != uid_of(target.obj):
                draft = self._drafts[choice] = RuleDraft(uid_of(target.obj), stored)
            draft.follow(stored)
        self._draft, self._workload = draft, target.obj if target else None

    def edit(self, field: str, value: str) -> None:
        if not (draft := self._draft):
            return
        draft.lost_edit = False
        named = next((rule for rule in draft.rules if rule.id == value), None)
        if field == "add":
            if self._workload and value == str(draft.count + 1):
                draft.add(self.first_rule(self._workload, [rule.base for rule in draft.rules]))
        elif field == "discard":
            draft.discard()
        elif field == "remove" and named:
            draft.remove(named)
        elif field == "restore" and named:
            named.is_removed = False
        elif field == "rule" and named:
            draft.open = named
        elif draft.open and field not in ("remove", "restore", "rule"):
            draft.open.typed[field] = value

    def pressed(self) -> None:
        for rule in self._draft.rules if self._draft else ():
            rule.sent = None if rule.is_removed else (self._written(rule), dict(rule.typed))

    def fields(self, snapshot: Snapshot) -> list[FieldView]:
        rule = self._draft and self._draft.open
        if not rule:
            return []
        fields = self.form(self.read(rule.base) | rule.typed, snapshot)
        for field in fields if rule.is_removed else ():
            field["enabled"] = False
        return fields

    def rules(self) -> RulesView:
        draft = self._draft or RuleDraft("", [])
        view = RulesView(
            rules=[self._view(rule, rule is draft.open) for rule in draft.rules],
            nextId=str(draft.count + 1),
            difference=[],
        )
        with suppress(SchedlabError):  # the preview says what is wrong
            old, new = (self._spec_with({}, rules) for rules in (draft.stored, self._wanted(draft)))
            view["difference"] = difference(old.get("affinity", old), new.get("affinity", new))
        return view

    def propose(self, target: Target, snapshot: Snapshot, deadlines: Deadlines) -> Proposal:
        draft = self._draft or RuleDraft("", [])
        stored, wanted = draft.stored, self._wanted(draft)
        lost = "The rule that you were editing has changed in the cluster. Choose it again."
        preview = warning(lost if draft.lost_edit else held_back(target.obj))
        if not stored and not wanted:
            advice = f"{target.words} has no {self.noun}. Add a rule to begin."
            return Proposal(preview=preview or note(advice))

        def check(workload: Obj) -> None:
            """A patch replaces a whole list, and so would undo a change that was not shown."""
            if self._stored(workload) != stored:
                raise SchedlabError(
                    f"The rules of {target.words} have just changed. Check them, and try again."
                )

        spec = template_of(target.obj)["spec"]
        # With no change, the command states the rules as they are.
        change = merge_patch(spec, self._spec_with(spec, wanted)) or self._spec_with({}, wanted)
        apply = patching(self, target, "Apply", in_template(change), check=check)
        return Proposal([apply], preview + note(self.remark(wanted)))

    def _stored(self, workload: Obj) -> list[PlacedRule]:
        spec = template_of(workload)["spec"]
        return [PlacedRule(path, body) for path in self.paths for body in self._at(spec, path)]

    def _at(self, spec: Obj, path: SpecPath) -> list[Obj]:
        for name in path:
            spec = spec.get(name) or {}
        return self.unpack(spec)

    def _written(self, rule: DraftRule) -> PlacedRule:
        before = self.read(rule.base)
        changed = {name for name, text in rule.typed.items() if text != before.get(name)}
        return self.write(rule.base, before | rule.typed, changed)

    def _wanted(self, draft: RuleDraft) -> list[PlacedRule]:
        return [self._written(rule) for rule in draft.rules if not rule.is_removed]

    def _spec_with(self, spec: Obj, rules: list[PlacedRule]) -> Obj:
        for path in self.paths:
            bodies = [rule.body for rule in rules if rule.path == path]
            if bodies != self._at(spec, path):
                spec = _replaced(spec, path, self.pack(bodies))
        return spec

    def _view(self, rule: DraftRule, is_open: bool) -> RuleView:
        try:
            written = self._written(rule)
        except SchedlabError:
            written = None
        state: RuleState = "same" if written == rule.base else "changed"
        state = "removed" if rule.is_removed else "added" if rule.is_new else state
        return RuleView(
            id=rule.id, text=self.describe(written or rule.base), state=state, open=is_open
        )


def _replaced(holder: Obj, path: SpecPath, value: object) -> Obj:
    """What becomes empty is left out, since an empty list of terms would match no node."""
    name, *rest = path
    inner = _replaced(holder.get(name) or {}, tuple(rest), value) if rest else value
    return with_values(holder, {name: inner or None})


def with_values(body: Obj, values: Obj) -> Obj:
    """A copy. A value of None removes the field."""
    merged = body | values
    return {k: value for k, value in merged.items() if k not in values or value is not None}


def stripped(texts: Texts, names: Iterable[str], changed: set[str]) -> Obj:
    """For `with_values`: those of the fields that changed, where no text means no field."""
    return {name: texts[name].strip() or None for name in names if name in changed}
