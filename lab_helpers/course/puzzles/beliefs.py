"""The misunderstandings of beliefs.yaml, each with the round that puts it right."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from lab_helpers.course.puzzles import misreadings
from lab_helpers.course.puzzles.forms import Reading


@dataclass(frozen=True)
class Lesson:
    lab: str
    heading: str

    @property
    def title(self) -> str:
        return f"Lab {self.lab.partition('-')[0]}: {self.heading}"

    @property
    def link(self) -> str:
        """From the notebooks' folder. JupyterLab joins a heading's words, and decodes no `%`."""
        return f"{self.lab}.ipynb#{self.heading.replace(' ', '-')}"


@dataclass(frozen=True)
class Belief:
    id: str
    claim: str
    truth: str
    lab: str
    round: str
    prediction: str = ""

    @property
    def reading(self) -> Reading:
        reading: Reading = getattr(misreadings, self.id.replace("-", "_"))
        return reading

    @property
    def lesson(self) -> Lesson:
        return Lesson(self.lab, self.round)


@cache
def beliefs() -> dict[str, Belief]:
    entries = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    return {name: Belief(name, **fields) for name, fields in entries.items()}
