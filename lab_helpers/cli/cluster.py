"""The commands that make, end and reach the lab's cluster."""

import json
import os
from typing import TYPE_CHECKING, Annotated

import typer

from lab_helpers.cli.console import say, steps

if TYPE_CHECKING:
    from lab_helpers.cluster.cluster import Cluster

BackendOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="auto, kind, embedded or kind-single. The default is SCHEDLAB_BACKEND, or auto.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def bring_up(backend: str | None, config: str | None = None) -> "Cluster":
    from lab_helpers.cluster import lifecycle
    from lab_helpers.cluster.home import Home

    with steps() as report:
        return lifecycle.up(Home.default(), backend, config, report)


def up(
    backend: BackendOption = None,
    config: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="A kind Cluster file.")
    ] = None,
) -> None:
    """Start the lab's cluster, unless it is running."""
    cluster = bring_up(backend, config)
    print(f"The {cluster.backend} cluster is up. Try: schedlab kubectl get nodes")


def down() -> None:
    """Remove the lab's cluster, and any twin. Your notebooks and progress stay."""
    from lab_helpers.cluster import lifecycle
    from lab_helpers.cluster.home import Home

    home = Home.default()
    removed = [lifecycle.down(each) for each in (home.preview, home.twin, home)]
    print("The cluster is gone." if any(removed) else "There is no cluster.")


def status(as_json: JsonOption = False) -> None:
    """Say whether the lab's cluster is running."""
    from lab_helpers.cluster import lifecycle
    from lab_helpers.cluster.home import Home
    from lab_helpers.cluster.supervisor import processes
    from lab_helpers.model.objects import name_of

    home = Home.default()
    cluster = lifecycle.current(home)
    if is_slow := bool(cluster and not cluster.kube.answers()):
        cluster = None
    nodes = sorted(map(name_of, cluster.kube.list("Node"))) if cluster else []
    if as_json:
        state = {
            "running": cluster is not None,
            "backend": cluster and cluster.backend,
            "kubeconfig": cluster and str(cluster.kubeconfig),
            "nodes": nodes,
            "pids": {name: process.pid for name, process in processes.running(home).items()},
        }
        print(json.dumps(state, indent=2))
    elif cluster:
        print(f"The {cluster.backend} cluster is running.")
        print(f"Nodes: {', '.join(nodes)}\nKubeconfig: {cluster.kubeconfig}")
    elif is_slow:
        print(
            "The cluster's programs are running, but it does not answer. "
            "Run `schedlab up` to wait for it."
        )
    else:
        print("The cluster is not running. Start it with: schedlab up")


def kubectl(arguments: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """Run the matching kubectl on the lab's cluster."""
    from lab_helpers.cluster import lifecycle
    from lab_helpers.cluster.home import Home

    cluster = lifecycle.require_current(Home.default())
    os.execve(cluster.home.bin_dir / "kubectl", ["kubectl", *(arguments or [])], os.environ)


def shell() -> None:
    """Open a shell whose kubectl reaches the lab's cluster."""
    from lab_helpers.cluster import lifecycle
    from lab_helpers.cluster.home import Home
    from lab_helpers.cluster.shell import shell_command

    home = Home.default()
    if not (home.bin_dir / "kubectl").exists():
        lifecycle.require_current(home)
    command, environment = shell_command(home)
    say("In this shell, kubectl reaches the lab's cluster only.")
    os.execvpe(command[0], command, environment)
