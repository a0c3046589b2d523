"""One thing that is wrong, and a list of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from lab_helpers.model.objects import Obj, annotations_of
from lab_helpers.text.wording import counted
from lab_helpers.tools.findings import render
from lab_helpers.tools.findings.codes import CODES

JSON_VERSION = 1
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


@dataclass(frozen=True, repr=False)
class Findings:
    findings: Sequence[Finding]
    scope: str  # what was judged, such as "3 workloads"
    notes: Sequence[str] = ()
    silenced: int = 0

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    @property
    def headline(self) -> str:
        counts = Counter(finding.severity for finding in self)
        found = " and ".join(counted(counts[level], level) for level in sorted(counts))
        quiet = f" {self.silenced:,} silenced by `{IGNORE}`." if self.silenced else ""
        return f"{found or 'No findings'} in {self.scope}.{quiet}"

    def text(self, width: int = 100) -> str:
        return render.as_text(self, width)

    def html(self) -> str:
        return render.as_html(self)

    def to_json(self) -> Obj:
        return {
            "version": JSON_VERSION,
            "findings": [finding.to_json() for finding in self],
            "silenced": self.silenced,
            "notes": list(self.notes),
        }

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.html()


def silenced_codes(*objects: Obj | None) -> set[str]:
    texts = (str(annotations_of(obj).get(IGNORE) or "") for obj in objects if obj)
    return {code for text in texts for code in text.lower().replace(",", " ").split()}
