"""Playing the drills of any lab, through what every `Incident` has."""

from lab_helpers.course.catalog import all_labs, find_lab
from lab_helpers.course.drills.engine import Drills
from lab_helpers.course.records import recorded
from lab_helpers.course.session import Session
from tests.course.sessions import held_session, run

# Lab 13's have tests of their own, which know what is inside them.
LABS = [lab for lab in all_labs() if lab.has_drills and lab.name != "on-call"]


def causes_of(lab, level, seed):
    return [fault.cause for fault in lab.drills.incident(level, seed).faults]


def covering(lab, level, seeds=range(1, 100)):
    """A few seeds that between them have every cause that the level can have."""
    causes = {seed: set(causes_of(lab, level, seed)) for seed in seeds}
    unmet, chosen = set().union(*causes.values()), []
    while unmet:
        chosen.append(best := max(seeds, key=lambda seed: len(unmet & causes[seed])))
        unmet -= causes[best]
    return chosen


def play(cluster, lab, level, seed, with_breaks=False):
    """Each fault shows in its turn, its clues run, and only the last repair passes.

    In a break, another lab has the cluster, and the drill then comes back as saved work.
    """
    session, incident = held_session(cluster, lab), lab.drills.incident(level, seed)
    drills = Drills(session)
    assert incident.workload in drills.start(level, seed)

    def take_a_break():
        if with_breaks:
            Session(cluster, find_lab("playground")).open()
            session.open()

    take_a_break()
    outcome = drills.check()
    assert outcome.state == "not attempted", outcome.message

    def obstacles():
        return incident.obstacles(recorded(cluster, session.stage().snapshot))

    for fault in incident.faults:
        assert fault.cause in obstacles()
        assert drills.hints()[0] == fault.hints[:1]
        run(session.stage(), *(clue.command for clue in fault.trail))
        run(session.stage(), *fault.repair)
        take_a_break()
        assert fault.cause not in obstacles()
        outcome = drills.check()
        assert outcome.state == "not yet"
        is_repaired = "the report lacks" in outcome.message
        assert is_repaired == (fault is incident.faults[-1]), outcome.message
    for fault in incident.faults:
        assert drills.diagnose(fault.cause).verdict == "right"
    outcome = drills.check()
    assert outcome.state == "passed", outcome.message
