"""A lab as its folder defines it. docs/writing-a-lab.md describes the files."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, get_type_hints

import yaml

from lab_helpers.course.lab_code import load_module
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj

FORMAT_VERSIONS = (1, 2)  # docs/writing-a-lab.md says what 2 changes
EXERCISE_TAG = "exercise:"  # then the exercise's name; it marks the cell that a learner edits
EXERCISE_MINUTES = 8
BLANK = "____"
APPLY = "%%apply\n"  # begins a cell of YAML
_WANTED = {int: "a whole number", bool: "`true` or `false`"}
_ANY_TARGET = (["node_of"], ["pod_of"], ["node", "pod_of"])  # where a tie decides the name


class _Checked:
    """YAML makes a boolean of `No`, and a map of a sentence with a colon. Catch both here."""

    def __post_init__(self) -> None:
        for name, kind in get_type_hints(type(self)).items():
            value = getattr(self, name)
            if kind == list[str]:
                fits = isinstance(value, list) and all(isinstance(item, str) for item in value)
            else:
                fits = kind not in (str, int, bool, str | None) or isinstance(value, kind)
            if not fits:
                wanted = _WANTED.get(kind, "text; put it in quotes")
                raise ValueError(f"`{name}` is {value!r}, and must be {wanted}")


@dataclass(frozen=True)
class Answer(_Checked):
    """The text of an exercise's cell: given whole, or as edits of the starter or the solution."""

    cell: str | None = None
    edit_starter: dict[str, str] = field(default_factory=dict)
    edit_solution: dict[str, str] = field(default_factory=dict)
    then: list[str] = field(default_factory=list)  # further cells
    why: str = ""  # of the solution
    feedback: str = ""  # of a wrong answer: words that the check must say
    lasting: bool = False  # of a wrong answer: the solution alone may not make up for it


@dataclass(frozen=True)
class Exercise(_Checked):
    name: str
    hints: list[str]
    solution: Answer
    right: list[Answer]
    wrong: list[Answer]
    mutants: dict[str, str] = field(default_factory=dict)  # where this task judges one otherwise
    blanks: dict[str, str] = field(default_factory=dict)  # edits that hide the solution's key parts
    minutes: int = EXERCISE_MINUTES

    def __post_init__(self) -> None:
        super().__post_init__()
        if any(word not in ("sound", "unsound") for word in self.mutants.values()):
            raise ValueError("each of `mutants` must be `sound` or `unsound`")

    def cell_of(self, answer: Answer, starter: str) -> str:
        if answer.cell is not None:
            return answer.cell.rstrip()
        text = self.cell_of(self.solution, starter) if answer.edit_solution else starter
        for old, new in (answer.edit_solution or answer.edit_starter).items():
            if (text + "\n").count(old) != 1:
                raise SchedlabError(
                    f"An answer to {self.name} edits {old!r}, which must occur once."
                )
            text = (text + "\n").replace(old, new).rstrip()
        return text

    def with_blanks(self, starter: str) -> str:
        """The step between the last hint and the solution, if the exercise has one."""
        return self.cell_of(Answer(edit_solution=self.blanks), starter) if self.blanks else ""


@dataclass(frozen=True)
class Option(_Checked):
    says: str
    why: str  # the explanation; of a wrong option, the explanation of that mistake


@dataclass(frozen=True)
class Myth(_Checked):
    claim: str
    predicts: str  # the option that would come true if the claim were true


@dataclass(frozen=True)
class Question(_Checked):
    name: str
    ask: str
    options: dict[str, Option]
    answer: str
    scene: str = ""  # empty for the lab's starting state
    myth: Myth | None = None
    is_numbered: bool = False

    @property
    def is_myth_true(self) -> bool:
        return bool(self.myth and self.myth.predicts == self.answer)

    def label_of(self, key: str) -> str:
        """Progress stores the key. So a number lets an option move, and still mean the same."""
        return str(list(self.options).index(key) + 1) if self.is_numbered else key

    def line_of(self, key: str) -> str:
        return f"({self.label_of(key)}) {self.options[key].says}"


@dataclass(frozen=True)
class ControlAction(_Checked):
    """One use of a control. Controls, fields and buttons are named as the board shows them."""

    open: str
    set: Obj = field(default_factory=dict)
    rule: int | str = 0  # of a rule builder: which to click, from 1, or "new"
    remove_rule: int = 0
    press: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rule not in (*range(6), "new") or self.remove_rule not in range(6):
            raise ValueError("`rule` must be 1 to 5 or `new`, and `remove_rule` must be 1 to 5")
        for label, value in self.set.items():
            keys = sorted(value) if isinstance(value, dict) else None
            if type(value) not in (str, int) and keys not in _ANY_TARGET:
                raise ValueError(
                    f"`{label}` is {value!r}; use text in quotes, `node_of` or `pod_of`"
                )


@dataclass(frozen=True)
class TryItStep(_Checked):
    ask: str
    do: list[ControlAction]
    see: str
    expect: dict[str, str] = field(default_factory=dict)
    holds: str = ""  # a function of experiments.py, for what `expect` can't say


@dataclass(frozen=True)
class TryIt(_Checked):
    name: str
    steps: list[TryItStep]
    scene: str = ""
    board: Obj = field(default_factory=dict)


@dataclass(frozen=True)
class LabDefinition(_Checked):
    folder: Path
    version: int
    title: str
    minutes: int
    summary: str
    board: Obj = field(default_factory=dict)  # the defaults of `lab.board`
    exercise_names: list[str] = field(default_factory=list)
    deeper_minutes: int = 0  # `minutes` is for the main path alone
    builds_on: list[str] = field(default_factory=list)
    own_nodes: bool = False  # it does without the cluster's workers, and adds simulated nodes

    @classmethod
    def load(cls, folder: Path) -> "LabDefinition":
        with _reading(folder / "lab.yaml") as fields:
            if (version := fields.get("version")) not in FORMAT_VERSIONS:
                raise ValueError(f"it must say `version: 1` or `version: 2`, and says {version!r}")
            fields["version"] = int(version)
            return cls(folder, exercise_names=fields.pop("exercises", []), **fields)

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def name(self) -> str:
        """The id without its number."""
        number, _, rest = self.id.partition("-")
        return rest if number.isdigit() else self.id

    @property
    def heading(self) -> str:
        number = self.id.removesuffix(self.name).rstrip("-")
        return f"{number} · {self.title}" if number else self.title

    @property
    def opening_cell(self) -> str:
        return f'the cell with `open_lab("{self.name}")`'

    @property
    def is_strict(self) -> bool:
        """Whether its checks refuse every change that they do not allow."""
        return self.version >= 2

    @property
    def notebook(self) -> Path:
        return self.folder.parents[1] / "notebooks" / f"{self.id}.ipynb"

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        return {name: self._exercise(name) for name in self.exercise_names}

    @cached_property
    def questions(self) -> dict[str, Question]:
        path = self.folder / "questions.yaml"
        if not path.exists():
            return {}
        with _reading(path) as entries:
            return {
                name: _question(name, is_numbered=self.is_strict, **fields)
                for name, fields in entries.items()
            }

    @cached_property
    def try_its(self) -> dict[str, TryIt]:
        path = self.folder / "try-it.yaml"
        if not path.exists():
            return {}
        with _reading(path) as entries:
            return {name: _try_it(name, **fields) for name, fields in entries.items()}

    @property
    def myths(self) -> list[str]:
        return [name for name, question in self.questions.items() if question.myth]

    @property
    def has_drills(self) -> bool:
        return (self.folder / "drills" / "__init__.py").exists()

    @property
    def drills(self) -> ModuleType | None:
        """The lab's `drills` package. docs/drills.md says what it holds."""
        return self._module("drills/__init__")

    def board_for(self, scene: str | None) -> Obj:
        """The lab's choice for the board, and over it the scene's own from `scenes`."""
        general = {key: value for key, value in self.board.items() if key != "scenes"}
        return general | dict(self.board.get("scenes", {}).get(scene, {}))

    def function(self, module: str, name: str) -> Callable[..., Any] | None:
        """From scenes.py, checks.py or experiments.py: `gpu-pool` is the function `gpu_pool`."""
        code = self._module(module)
        found = getattr(code, name.replace("-", "_"), None)
        is_own = (
            code and not name.startswith("_") and getattr(found, "__module__", "") == code.__name__
        )
        return found if is_own else None

    def _exercise(self, name: str) -> Exercise:
        with _reading(self.folder / "exercises" / f"{name}.yaml") as fields:
            return Exercise(
                name,
                solution=Answer(**fields.pop("solution")),
                right=[Answer(**answer) for answer in fields.pop("right", [])],
                wrong=[Answer(**answer) for answer in fields.pop("wrong", [])],
                **fields,
            )

    def _module(self, name: str) -> ModuleType | None:
        return load_module(self.folder, name)


def _question(name: str, options: Obj, myth: Obj | None = None, **fields: Any) -> Question:
    choices = {key: Option(**option) for key, option in options.items()}
    question = Question(name, options=choices, myth=Myth(**myth) if myth else None, **fields)
    for key in (question.answer, *([question.myth.predicts] if question.myth else [])):
        if key not in choices:
            raise ValueError(f"{name} has no option {key}")
    return question


def _try_it(name: str, steps: list[Obj], **fields: Any) -> TryIt:
    def step(do: list[Obj], **fields: Any) -> TryItStep:
        return TryItStep(do=[ControlAction(**action) for action in do], **fields)

    return TryIt(name, [step(**each) for each in steps], **fields)


@contextmanager
def _reading(path: Path) -> Iterator[Obj]:
    """Whatever is wrong with the file's fields becomes an error that names the file."""
    try:
        # Not the reader of manifests, to which an option `y` is true and `1e3` is a number.
        fields = yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        if not isinstance(fields, dict):
            raise ValueError("it must hold `name: value` lines")
        yield fields
    except KeyError as error:
        raise SchedlabError(f"{path} lacks the field {error}.") from error
    except (OSError, yaml.YAMLError, ValueError, TypeError, AttributeError) as error:
        problem = str(error).rpartition("__init__() ")[2].replace("keyword argument", "field")
        problem = re.sub(r"missing \d+ required positional arguments?", "it lacks", problem)
        raise SchedlabError(f"{path} can't be used: {problem}") from error
