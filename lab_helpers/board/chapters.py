"""Which cell or click brought a step about."""

import math
import time
from collections import deque
from dataclasses import dataclass

_PAUSE_SECONDS = 1.5  # after this long with no step, the next is no part of the same burst


@dataclass
class Activity:
    title: str
    since: float
    until: float = math.inf
    has_chapter: bool = False

    def end_in(self, seconds: float) -> None:
        self.until = time.time() + seconds


class Chapters:
    """A cell often ends before its effects do. So only a new cause begins the next chapter."""

    def __init__(self) -> None:
        self._activities: deque[Activity] = deque(maxlen=8)
        self._last_step_at = 0.0

    def announce(self, title: str) -> Activity:
        self._activities.append(activity := Activity(title, time.time()))
        return activity

    def title_for(self, at: float, is_asked_for: bool, must_begin: bool) -> str | None:
        """The title of the chapter that a step begins, or None if it goes on with the last."""
        follows_a_pause, self._last_step_at = at - self._last_step_at > _PAUSE_SECONDS, at
        recent = reversed(list(self._activities))
        activity = next((a for a in recent if a.since <= at <= a.until), None)
        if activity is None:  # such as a terminal
            return "" if must_begin or (is_asked_for and follows_a_pause) else None
        if must_begin or (not activity.has_chapter and (is_asked_for or follows_a_pause)):
            activity.has_chapter = True
            return activity.title
        return None
