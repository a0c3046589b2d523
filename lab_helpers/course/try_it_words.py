"""A "Try it" in words. They are made from the actions that are tested, so the two can't differ."""

from lab_helpers.course.definitions import ControlAction, TryItStep
from lab_helpers.model.objects import Obj
from lab_helpers.text.wording import joined

AIM_LABELS = ("Node or zone", "Workload", "Pod")  # chosen first, since all else depends on them
CLICK = "click"  # as a field's value, for a field that is a small button
NEW_RULE = "new"

_ORDINALS = ("first", "second", "third", "fourth", "fifth")


def instructions(step: TryItStep) -> list[str]:
    """Markdown, one entry for each action."""
    return [" ".join(_sentences(action)) for action in step.do]


def _sentences(action: ControlAction) -> list[str]:
    aims = [_value(value) for label, value in action.set.items() if label in AIM_LABELS]
    sentences = [f"Open **{action.open}**" + (f", and choose {aims[0]}." if aims else ".")]
    if action.remove_rule:
        sentences.append(f"Press **×** beside {_rule(action.remove_rule)}.")
    if action.rule:
        is_new = action.rule == NEW_RULE
        sentences.append("Press **+ Add rule**." if is_new else f"Click {_rule(action.rule)}.")
    settings: list[str] = []

    def end_settings() -> None:
        if settings:
            sentences.append(f"Set {joined(settings)}.")
            settings.clear()

    for label, value in action.set.items():
        if value in (CLICK, ""):
            end_settings()
            sentences.append(f"Press **{label}**." if value else f"Leave **{label}** empty.")
        elif label not in AIM_LABELS:
            settings.append(f"**{label}** to {_value(value)}")
    end_settings()
    return [*sentences, *([f"Press **{action.press}**."] if action.press else [])]


def _rule(number: int | str) -> str:
    return f"the {_ORDINALS[int(number) - 1]} rule in the list"


def _value(value: str | int | Obj) -> str:
    if not isinstance(value, dict):
        return f"`{value}`"
    if "node_of" in value:
        return f"a node that has a running `{value['node_of']}` pod"
    place = f" on {value['node']}" if "node" in value else ""
    return f"a running `{value['pod_of']}` pod{place}"
