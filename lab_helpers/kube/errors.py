"""What the API server said, in plain words."""

import json

from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj


class Unreachable(SchedlabError):
    """The API server gave no answer."""


class ApiError(SchedlabError):
    """The API server refused a request."""

    def __init__(self, status: int, body: bytes) -> None:
        text = body.decode(errors="replace")
        try:
            answer = json.loads(text)
        except ValueError:
            answer = None
        if not isinstance(answer, dict):
            answer = {}
        super().__init__(answer.get("message") or text.strip() or f"HTTP {status}")
        self.status = status
        self.causes: list[Obj] = (answer.get("details") or {}).get("causes") or []
