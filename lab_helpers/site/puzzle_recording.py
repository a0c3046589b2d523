"""Puzzles for the site. The cluster rules on each, and every possible answer is graded here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, count, islice, product

from lab_helpers.board.board import BoardOptions
from lab_helpers.board.puzzle import GradeView
from lab_helpers.board.recorder import Recorder
from lab_helpers.board.recording import as_text
from lab_helpers.cluster.cluster import Cluster
from lab_helpers.course.catalog import find_lab
from lab_helpers.course.puzzles import catalog
from lab_helpers.course.puzzles.catalog import Puzzle
from lab_helpers.course.puzzles.forms import Keys, OptionGroup
from lab_helpers.course.puzzles.grades import Grade
from lab_helpers.course.puzzles.mastery import Skill
from lab_helpers.course.puzzles.views import grade_view, heading_of, puzzle_view
from lab_helpers.course.session import Session
from lab_helpers.notebook.dock import Dock
from lab_helpers.notebook.puzzle_board import PuzzleBoard
from lab_helpers.notebook.replays import TrialMarks
from lab_helpers.site.footage import Footage
from lab_helpers.site.links import PRACTICE, SiteLinks


@dataclass(frozen=True)
class RecordedPuzzles:
    entries: list[dict[str, object]]  # what the page chooses a puzzle by
    files: dict[str, bytes]


def first_puzzles(skill: Skill, how_many: int) -> list[Puzzle]:
    seeds = (n for n in count(1) if catalog.trap_of(skill.topic, skill.level, n) == skill.trap)
    return [catalog.generate(skill.topic, skill.level, seed) for seed in islice(seeds, how_many)]


def record_puzzles(
    puzzles: Sequence[Puzzle], links: SiteLinks, cluster: Cluster
) -> RecordedPuzzles:
    session = Session(cluster, find_lab(PRACTICE))
    session.open()
    recorder, dock = Recorder.shared(cluster), Dock(session, BoardOptions())
    footage = Footage(f"recordings/{PRACTICE}")
    recorder.listen(footage.hear)
    session.on_trial = TrialMarks(dock).hear
    board, recorded = PuzzleBoard(session, dock), RecordedPuzzles([], {})
    for puzzle in puzzles:
        board.pose(puzzle, "", [])
        recorder.catch_up()
        footage.cue()
        ruling = board.decide(frozenset()).ruling
        recorder.catch_up()
        grades: list[GradeView] = []
        grade_of = {}  # by the keys of a choice; most choices share their grade with another
        for choice in _choices(puzzle):
            view = grade_view(Grade.of(puzzle, choice, ruling))
            view["lesson"]["link"] = links.to(view["lesson"]["link"]) or links.RUN
            grades += [] if view in grades else [view]
            grade_of[" ".join(sorted(choice))] = grades.index(view)
        file = f"recordings/{PRACTICE}/{puzzle.id.replace('/', '-')}.json"
        content = {"view": puzzle_view(puzzle, heading_of(puzzle), 0), "cue": vars(footage.cue())}
        recorded.files[file] = as_text(content | {"grades": grades, "gradeOf": grade_of}).encode()
        place = {"topic": puzzle.topic, "level": puzzle.level, "trap": puzzle.trap.id}
        recorded.entries.append({"id": puzzle.id, "file": file, "call": puzzle.call, **place})
    recorded.files.update(footage.files())
    return recorded


def _choices(puzzle: Puzzle) -> Iterator[Keys]:
    """All that the board lets a learner send."""
    yield frozenset()
    for parts in product(*map(_ways_to_choose, puzzle.form.groups)):
        yield frozenset(key for part in parts for key in part)


def _ways_to_choose(group: OptionGroup) -> list[tuple[str, ...]]:
    *together, _alone = group.options
    sizes = range(2, len(together) + 1) if group.is_multiple else ()
    several = (keys for size in sizes for keys in combinations(together, size))
    return [*((key,) for key in group.options), *several]
