"""Recording labs and puzzles on clusters of their own, and writing the site."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lab_helpers import material
from lab_helpers.cluster.cluster import Cluster
from lab_helpers.course.catalog import all_labs, find_lab
from lab_helpers.course.definitions import LabDefinition
from lab_helpers.course.puzzles.catalog import Puzzle
from lab_helpers.course.puzzles.mastery import SKILLS
from lab_helpers.course.validation.spare_clusters import on_spare_clusters
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.reporting import OnProgress
from lab_helpers.site.folder import SiteFolder
from lab_helpers.site.footage import Footage
from lab_helpers.site.lab_recording import record_first_round, record_lab
from lab_helpers.site.links import PRACTICE
from lab_helpers.site.pages import Files, SitePages
from lab_helpers.site.puzzle_recording import first_puzzles, record_puzzles

FRONT = "front page"
_OPENING_LAB = "07-deadlocks"
_PUZZLES_A_TRAP = 4


@dataclass(frozen=True)
class BuiltPart:
    name: str  # a lab's id, or FRONT
    files: Files
    problem: str = ""


def site_labs() -> list[LabDefinition]:
    """The playground and the exam need a cluster that answers. A team's labs all get a page."""
    return [
        lab
        for lab in all_labs()
        if lab.exercise_names or lab.id == PRACTICE or lab.folder.parent != material.LABS
    ]


def build_site(
    path: Path,
    names: Sequence[str],
    backend: str | None,
    report: OnProgress,
    puzzles: Sequence[Puzzle] = (),
) -> Iterator[BuiltPart]:
    """Writes and yields each part as it is done. One that fails stays as it was in the folder."""
    known = {lab.id: lab for lab in site_labs()}
    chosen = {find_lab(name).id for name in names} or set(known)
    if live := sorted(chosen - known.keys()):
        raise SchedlabError(
            f"{live[0]} needs a live cluster, so it has no page. Choose from: {', '.join(known)}."
        )
    folder = SiteFolder(path)
    for gone in folder.parts.keys() - known.keys() - {FRONT}:
        folder.replace(gone, {})
    pages = SitePages([lab for lab in known.values() if lab.id in {*chosen, *folder.parts}])
    # The longest go first, so that no cluster is left to run one alone at the end.
    jobs: dict[str, Callable[[Cluster], Files]] = {
        name: partial(_practice, pages, puzzles)
        if name == PRACTICE
        else partial(_lab, pages, known[name])
        for name in sorted(chosen, reverse=True)
    }
    jobs[FRONT] = partial(_front, pages)
    parts = [partial(_build, name, job) for name, job in jobs.items()]
    for part in on_spare_clusters(parts, backend, report):
        if not part.problem:
            folder.replace(part.name, part.files)
        yield part


def _build(name: str, job: Callable[[Cluster], Files], cluster: Cluster) -> BuiltPart:
    try:
        cluster.reset()  # or the lab would begin by saving the last one's work
        WatchCache.release(cluster.kube)
        return BuiltPart(name, job(cluster))
    except SchedlabError as error:
        return BuiltPart(name, {}, str(error))
    finally:
        WatchCache.release(cluster.kube)


def _lab(pages: SitePages, lab: LabDefinition, cluster: Cluster) -> Files:
    return pages.lab(record_lab(lab, cluster))


def _practice(pages: SitePages, puzzles: Sequence[Puzzle], cluster: Cluster) -> Files:
    puzzles = puzzles or [p for skill in SKILLS for p in first_puzzles(skill, _PUZZLES_A_TRAP)]
    recorded = record_puzzles(puzzles, pages.links, cluster)
    return recorded.files | pages.practice(recorded.entries)


def _front(pages: SitePages, cluster: Cluster) -> Files:
    footage = Footage("recordings/front")
    cue = record_first_round(find_lab(_OPENING_LAB), cluster, footage)
    return footage.files() | pages.front(cue.json)
