"""What a drill says when it is over."""

import time
from collections.abc import Iterator

from lab_helpers.course.drills.attempt import Attempt
from lab_helpers.course.drills.incident import Incident
from lab_helpers.text.wording import counted


def score_line(attempt: Attempt) -> str:
    minutes, seconds = divmod(max(0, round(time.time() - attempt.started)), 60)
    parts = [
        f"{minutes} min {seconds} s" if minutes else f"{seconds} s",
        counted(len(attempt.wrong), "wrong cause"),
        counted(attempt.hints_used, "hint"),
        *(["a look at the solution"] if attempt.saw_solution else []),
    ]
    return f"Your tally: {', '.join(parts)}."


def shortest_way(incident: Incident) -> str:
    return "\n".join(_lines(incident))


def _lines(incident: Incident) -> Iterator[str]:
    for number, fault in enumerate(incident.faults):
        yield f"\n{'Behind that was' if number else 'The cause was'} `{fault.cause}`. {fault.story}"
        for step, clue in enumerate(fault.trail, start=1):
            yield f"{step}. `{clue.command}` shows {clue.shows}."
        commands = ", then ".join(f"`{command}`" for command in fault.repair)
        yield f"{len(fault.trail) + 1}. One repair: {commands}"
    if incident.distractions:
        yield "\nThese were harmless:"
        yield from (f"• {distraction.harmless}" for distraction in incident.distractions)
