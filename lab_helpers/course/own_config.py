"""Saying why a lab fails on a cluster that was made from the user's own config."""

from collections.abc import Iterator
from contextlib import contextmanager

from lab_helpers import material
from lab_helpers.cluster.cluster import Cluster
from lab_helpers.cluster.config import load_config
from lab_helpers.course.definitions import LabDefinition
from lab_helpers.errors import SchedlabError
from lab_helpers.kube.errors import Unreachable
from lab_helpers.text.wording import listed

_FIX = "Run `schedlab down`, and then the `open_lab` cell again. That creates the course's cluster."


def misfit(cluster: Cluster) -> str | None:
    """The cause and the fix, unless the cluster has the nodes that the course is written for."""
    course, here = load_config().nodes, cluster.config.nodes
    if all(node in here for node in course) and len(here) == len(course):
        return None
    missing = [node.name for node in course if node.name not in {other.name for other in here}]
    lack = f"has no {listed(missing)}" if missing else "has other nodes, labels or taints"
    return (
        f"This cluster was made from your own config, and {lack}. "
        f"The labs are written for the course's seven nodes.\n{_FIX}"
    )


@contextmanager
def explaining_own_config(cluster: Cluster, lab: LabDefinition) -> Iterator[None]:
    """A team's lab may be written for their config, so there only a missing node counts."""
    try:
        yield
    except Unreachable:
        raise
    except Exception as error:
        is_ours = lab.folder.parent == material.LABS
        is_about_a_node = str(error).startswith(('nodes "', "There is no node"))
        if (is_ours or is_about_a_node) and (cause := misfit(cluster)):
            raise SchedlabError(cause) from error
        raise
