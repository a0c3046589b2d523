"""One line of the doctor's report."""

from dataclasses import dataclass
from typing import Literal

from lab_helpers.errors import SchedlabError

Health = Literal["ok", "warning", "problem"]


@dataclass(frozen=True)
class HealthCheck:
    level: Health
    topic: str
    says: str
    fix: str = ""
    backend: str | None = None  # None for both

    @classmethod
    def of_error(
        cls, topic: str, error: SchedlabError, backend: str | None = None
    ) -> "HealthCheck":
        says, _, fix = str(error).partition("\n")
        return cls("problem", topic, says, fix, backend)
