"""The cluster that a command reads: the lab's, a context of the user's own, or a dump."""

import gc
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from lab_helpers.cli.console import steps
from lab_helpers.errors import SchedlabError
from lab_helpers.memory import collector_paused

if TYPE_CHECKING:
    from lab_helpers.cluster.cluster import Cluster
    from lab_helpers.model.snapshot import Snapshot

DumpsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--from",
        metavar="FILE",
        help="A dump: a file or a folder. Repeatable; - is standard input.",
    ),
]
ContextOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A context of your kubeconfig. schedlab only reads from it."),
]


class Source(NamedTuple):
    snapshot: "Snapshot"
    kubectl: tuple[str, ...]  # a pasted command must reach this cluster, not kubectl's current one
    guard: AbstractContextManager[None] = nullcontext()  # for whatever works on the snapshot
    lab: "Cluster | None" = None
    namespace: str = "default"  # for what names none; a context may have its own


def require_one_source(dumps: list[str] | None, context: str | None) -> None:
    if dumps and context is not None:
        raise SchedlabError("Read --from a dump or from a --context, not both.")
    # A line break would end a comment that quotes the name.
    if context is not None and not (context and context.isprintable()):
        raise SchedlabError("--context needs a name. `kubectl config get-contexts` lists them.")


def read_source(
    dumps: list[str] | None, context: str | None, namespace: str | None = None
) -> Source:
    if context:
        return _read_context(context, namespace)
    source = _read_dumps(dumps) if dumps else _read_lab()
    return source._replace(namespace=namespace or source.namespace)


def _read_context(context: str, namespace: str | None) -> Source:
    from lab_helpers.cluster.users_cluster import read_context

    with steps(), _kept_for_good():
        snapshot = read_context(context, namespace or "")
    return Source(snapshot, ("kubectl", "--context", context), namespace=snapshot.namespace)


def _read_dumps(paths: list[str]) -> Source:
    from lab_helpers.manifests.dumps import blaming_the_dump, read_dump

    with _kept_for_good():
        snapshot = read_dump(*paths)
    return Source(snapshot, ("kubectl",), blaming_the_dump(snapshot))


def _read_lab() -> Source:
    from lab_helpers.cluster.environment import require_notebooks_hold
    from lab_helpers.cluster.home import Home
    from lab_helpers.cluster.lifecycle import current
    from lab_helpers.kube.live import read_live

    cluster = current(Home.default())
    if cluster is None:
        raise SchedlabError(
            "The lab's cluster is not running. Start it with `schedlab up`, "
            "or read another with --context NAME or --from FILE."
        )
    require_notebooks_hold(cluster.home)
    return Source(read_live(cluster.kube), ("schedlab", "kubectl"), lab=cluster)


@contextmanager
def _kept_for_good() -> Iterator[None]:
    """A snapshot lives as long as the process, so the collector need never walk it."""
    with collector_paused():
        yield
        gc.freeze()
