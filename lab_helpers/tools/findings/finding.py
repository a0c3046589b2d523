"""One thing that is wrong."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from lab_helpers.model.objects import Obj, annotations_of
from lab_helpers.tools.findings.codes import CODES

IGNORE = "schedlab.io/ignore"  # an annotation, with codes between commas

Severity = Literal["error", "warning"]


class Subject(NamedTuple):
    kind: str
    namespace: str  # empty for a kind that has none, and for a manifest that names none
    name: str

    def __str__(self) -> str:
        return f"{self.kind} {self.namespace}{'/' if self.namespace else ''}{self.name}"


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Severity
    object: Subject
    message: str
    consequence: str
    fix: str
    file: str | None = None
    line: int | None = None

    @property
    def lab(self) -> str:
        return CODES[self.code].lab

    def to_json(self) -> Obj:
        return vars(self) | {"object": self.object._asdict(), "lab": self.lab}


def silenced_codes(*objects: Obj | None) -> set[str]:
    texts = (str(annotations_of(obj).get(IGNORE) or "") for obj in objects if obj)
    return {code for text in texts for code in text.lower().replace(",", " ").split()}
