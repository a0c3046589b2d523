"""A puzzle for the board, and as plain text."""

from lab_helpers.board.puzzle import GradeView, PuzzleView
from lab_helpers.course.puzzles.answers import LAB_ANSWER, example_answer
from lab_helpers.course.puzzles.catalog import Puzzle
from lab_helpers.course.puzzles.forms import WhichNodes
from lab_helpers.course.puzzles.grades import Grade
from lab_helpers.course.puzzles.situation import Situation, Worker
from lab_helpers.course.puzzles.topics import TOPICS
from lab_helpers.model.objects import ZONE


def heading_of(puzzle: Puzzle) -> str:
    return f"{TOPICS[puzzle.topic].title} · level {puzzle.level} · seed {puzzle.seed}"


def puzzle_view(puzzle: Puzzle, heading: str, turn: int) -> PuzzleView:
    form = puzzle.form
    return {
        "turn": turn,
        "heading": heading,
        "ask": form.ask,
        "exhibits": [{"title": each.title, "yaml": each.yaml} for each in form.exhibits],
        "groups": [
            {
                "title": group.title,
                "facts": group.facts,
                "multiple": group.is_multiple,
                "options": [{"key": key, "words": words} for key, words in group.options.items()],
            }
            for group in form.groups
        ],
        "choice": [],
        "isOpen": True,
        "grade": None,
        "buttons": [],
        "busy": "",
        "remark": "",
    }


def grade_view(grade: Grade) -> GradeView:
    return {
        "right": grade.is_right,
        "heading": grade.heading,
        "seen": grade.ruling.seen,
        "mistake": grade.mistake,
        "answer": sorted(grade.ruling.answer),
        "notes": grade.ruling.notes,
        "lines": grade.lines,
        "lesson": {"title": grade.belief.lesson.title, "link": grade.belief.lesson.link},
        "pod": grade.ruling.pod,
    }


def as_text(puzzle: Puzzle, verb: str = LAB_ANSWER) -> str:
    """All that the board shows of it."""
    form = puzzle.form
    parts = ["\n".join(_node_line(each, form.situation) for each in form.situation.workers)]
    parts += [f"{each.title}\n{each.yaml}" for each in form.exhibits]
    parts += [f"{group.title}\n{group.facts}" for group in form.groups if group.facts]
    first, *others = form.groups
    lines = [f"  {key}: {words}" for key, words in first.options.items()]
    lines = [] if others else [first.title] if isinstance(form, WhichNodes) else lines
    return "\n\n".join(
        [*parts, "\n".join([form.ask, *lines]), f"Answer as in `{example_answer(form, verb)}`."]
    )


def node_facts(worker: Worker, situation: Situation) -> dict[str, list[str]]:
    return {
        "labels": [f"{'zone' if key == ZONE else key}={v}" for key, v in worker.labels.items()],
        "taints": [f"taint {taint}" for taint in worker.taints] + ["cordoned"] * worker.is_cordoned,
        "pods": [app.name for app in situation.apps for node in app.nodes if node == worker.name],
    }


def _node_line(worker: Worker, situation: Situation) -> str:
    facts = node_facts(worker, situation)
    words = [*facts["labels"], *facts["taints"], *(f"pod {name}" for name in facts["pods"])]
    return f"{worker.name}: {', '.join(words) or 'no labels'}"
