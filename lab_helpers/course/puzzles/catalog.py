"""Making the puzzle that a topic, a level and a seed stand for."""

import re
from dataclasses import dataclass
from itertools import count

from lab_helpers.course.catalog import not_found
from lab_helpers.course.drills.dice import Dice, random_seed, require_whole
from lab_helpers.course.puzzles.beliefs import Belief, beliefs
from lab_helpers.course.puzzles.forms import Keys, PuzzleForm
from lab_helpers.course.puzzles.recipes import RECIPES
from lab_helpers.course.puzzles.recipes.draw import Draw
from lab_helpers.course.puzzles.topics import LEVELS, TOPICS
from lab_helpers.errors import SchedlabError

_MOST_DRAFTS = 200


@dataclass(frozen=True)
class Puzzle:
    topic: str
    level: int
    seed: int
    trap: Belief
    form: PuzzleForm
    answer: Keys  # by our rules. The cluster has the last word

    @property
    def id(self) -> str:
        return f"{self.topic}/{self.level}/{self.seed}"

    @property
    def call(self) -> str:
        return f'lab.puzzle("{self.topic}", level={self.level}, seed={self.seed})'

    def belief_behind(self, choice: Keys) -> Belief | None:
        """The misunderstanding that gives this wrong answer. The puzzle's own topic comes first."""
        if not choice or choice == self.answer:
            return None
        near = [name for level in LEVELS for name in traps_of(self.topic, level)]
        ranked = (beliefs()[name] for name in dict.fromkeys([self.trap.id, *near, *beliefs()]))
        return next((each for each in ranked if choice in self.form.answers(each.reading)), None)


def traps_of(topic: str, level: int) -> list[str]:
    return list(RECIPES[topic][level])


def generate(topic: str, level: int, seed: int) -> Puzzle:
    """Drafts are thrown away until one has a single answer, and its trap gives another."""
    require_known(topic, level, seed)
    trap = beliefs()[trap_of(topic, level, seed)]
    for draft in range(_MOST_DRAFTS):
        form = RECIPES[topic][level][trap.id](Draw(Dice(topic, level, seed, draft)))
        answers = form.answers(lambda _as_it_is: None)
        asks_twice = len({group.facts for group in form.groups}) < len(form.groups)
        if len(answers) == 1 and not asks_twice and form.answers(trap.reading) - answers:
            return Puzzle(topic, level, seed, trap, form, *answers)
    raise AssertionError(f"The recipe for {trap.id} made no fair puzzle from the seed {seed}")


def from_id(puzzle_id: str) -> Puzzle:
    if not (parts := re.fullmatch(r"(\w+)/(\d)/(-?\d+)", puzzle_id, re.ASCII)):
        raise SchedlabError(f"{puzzle_id!r} names no puzzle. Write it like taints/1/7.")
    return generate(parts[1], int(parts[2]), int(parts[3]))


def fresh_seed(topic: str, level: int, trap: str | None = None) -> int:
    """A random one, for a puzzle around this trap if one is named."""
    seeds = (random_seed() for _ in count())
    return next(seed for seed in seeds if trap in (None, trap_of(topic, level, seed)))


def require_known(topic: str | None, level: int, seed: int | None) -> None:
    if topic is not None and not (isinstance(topic, str) and topic in TOPICS):
        raise not_found("topic", topic, TOPICS)
    if type(level) is not int or level not in LEVELS:
        raise SchedlabError(
            f"There is no level {level!r}. Choose 1, 2 or 3, as in `lab.puzzle(level=2)`."
        )
    if seed is not None:
        require_whole(seed, "puzzle")


def trap_of(topic: str, level: int, seed: int) -> str:
    return Dice(topic, level, seed).pick("trap", traps_of(topic, level))
