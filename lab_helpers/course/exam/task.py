"""One task of the practical, with the answers that prove its check."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import yaml

from lab_helpers.course.definitions import APPLY
from lab_helpers.course.review import Review
from lab_helpers.course.stage import Stage
from lab_helpers.model.objects import Obj

Step = Obj | str  # a manifest to apply, or a kubectl command


@dataclass(frozen=True)
class Mistake:
    steps: Sequence[Step]
    feedback: str  # words that the check must say


@dataclass(frozen=True)
class ExamTask:
    workload: str  # the one that it is about
    text: str  # Markdown
    build: Callable[[Stage], None]  # on a cluster with no workers
    check: Callable[[Review], str]
    solution: Sequence[Step]
    why: str
    rounds: Sequence[tuple[str, str]]  # to revisit: a lab's id, and a heading of its notebook
    manifest: Obj | None = None  # of the workload, if the learner may edit it
    right: Sequence[Sequence[Step]] = ()
    wrong: Sequence[Mistake] = ()


def cell_of(step: Step) -> str:
    """As a learner would type it."""
    if isinstance(step, str):
        return f"!{step}"
    return APPLY + yaml.dump(step, Dumper=_Typed, sort_keys=False, width=200).rstrip()


class _Typed(yaml.SafeDumper):
    """No anchors, and a list of words on one line."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def _represent_list(self, items: list[object]) -> yaml.Node:
        is_words = all(isinstance(item, str) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=is_words)


_Typed.add_representer(list, _Typed._represent_list)
