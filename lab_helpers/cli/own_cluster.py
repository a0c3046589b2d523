"""The commands for a cluster of one's own: `lint`, `audit`, `twin` and `preview`."""

import json
import shlex
from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from lab_helpers.cli.cluster import JsonOption
from lab_helpers.cli.console import print_result, report_width, say, steps
from lab_helpers.cli.sources import ContextOption, DumpsOption, read_source, require_one_source
from lab_helpers.errors import SchedlabError

if TYPE_CHECKING:
    from lab_helpers.model.snapshot import Snapshot
    from lab_helpers.tools.findings.findings import Findings


class FailOn(StrEnum):
    warning = "warning"
    error = "error"
    never = "never"


FailOnOption = Annotated[
    FailOn, typer.Option(help="The lowest severity that makes the command exit with 1.")
]
TwinBackendOption = Annotated[
    str | None,
    typer.Option(metavar="auto|kind|embedded", help="The default is embedded, where that can run."),
]


def lint(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE…", help="Files and folders; - is standard input.")
    ],
    dumps: DumpsOption = None,
    context: ContextOption = None,
    lab: Annotated[bool, typer.Option("--lab", help="Judge against the lab's cluster.")] = False,
    namespace: Annotated[
        str | None,
        typer.Option(
            "--namespace",
            "-n",
            metavar="NAME",
            help="The namespace for objects that name none. "
            "The default is the context's, or `default`.",
        ),
    ] = None,
    fail_on: FailOnOption = FailOn.warning,
    as_json: JsonOption = False,
) -> None:
    """Judge manifests before they ship: alone, or against a cluster."""
    from lab_helpers.tools.lint.reading import read_files
    from lab_helpers.tools.lint.run import lint_reading

    require_one_source(dumps, context)
    if lab and (dumps or context):
        raise SchedlabError("Judge against the --lab, or against another cluster, not both.")
    if "-" in files and "-" in (dumps or ()):
        raise SchedlabError("Standard input can hold the manifests or the dump. Put one in a file.")
    reading = read_files(*files)
    if dumps or context or lab:
        source = read_source(dumps, context, namespace)
        with source.guard:
            findings = lint_reading(reading, source.snapshot, source.namespace)
    else:
        findings = lint_reading(reading, None, namespace or "default")
    if reading.manifests or not reading.unreadable:
        _show(findings, as_json)
    if reading.unreadable:
        raise SchedlabError("\n".join(reading.unreadable))
    _exit(findings, fail_on)


def audit(
    dumps: DumpsOption = None,
    context: ContextOption = None,
    namespace: Annotated[
        str | None, typer.Option("--namespace", "-n", metavar="NAME", help="Only its workloads.")
    ] = None,
    fail_on: FailOnOption = FailOn.warning,
    as_json: JsonOption = False,
) -> None:
    """Judge where a cluster's pods are, and its pools and labels."""
    from lab_helpers.tools.audit import run

    require_one_source(dumps, context)
    source = read_source(dumps, context, namespace)
    with source.guard:
        findings = run.audit(source.snapshot, namespace=namespace)
    if findings.is_partial and _has_all_of(source.snapshot, namespace):
        findings = replace(findings, is_partial=False)
    _show(findings, as_json)
    _exit(findings, fail_on)


def twin(
    dumps: DumpsOption = None,
    context: ContextOption = None,
    backend: TwinBackendOption = None,
    down: Annotated[bool, typer.Option("--down", help="Remove the twin.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Copy a cluster onto a control plane of its own, with every pod where it was."""
    from lab_helpers.cluster import lifecycle
    from lab_helpers.cluster.home import Home
    from lab_helpers.twin.twin_cluster import TwinCluster

    home = Home.default().twin
    if down:
        print("The twin is gone." if lifecycle.down(home) else "There is no twin.")
        return
    require_one_source(dumps, context)
    source = read_source(dumps, context)
    with source.guard, steps() as report:
        made = TwinCluster.create(home, source.snapshot, backend, report)
    if as_json:
        print_result(json.dumps(made.to_json()))
        return
    print_result(made.text(report_width()))
    say(
        "\nSee it with `open_twin().board()` in a notebook, or run any command on it:\n"
        f"  SCHEDLAB_HOME={shlex.quote(str(home.path))} schedlab kubectl get pods -A\n"
        "`schedlab twin --down` removes it."
    )


def preview(
    change: Annotated[
        list[str],
        typer.Argument(
            metavar="CHANGE…", help="taint NODE KEY=VALUE:EFFECT, drain NODE or lose LABEL=VALUE."
        ),
    ],
    dumps: DumpsOption = None,
    context: ContextOption = None,
    backend: TwinBackendOption = None,
    fail_on: FailOnOption = FailOn.warning,
    as_json: JsonOption = False,
) -> None:
    """Say what a taint, a drain or lost nodes would do, by trying it on a twin."""
    from lab_helpers.twin import changes
    from lab_helpers.twin.preview import preview as try_it

    require_one_source(dumps, context)
    changes.split_change(text := " ".join(change))
    source = read_source(dumps, context)
    with source.guard, steps() as report:
        result = try_it(source.snapshot, text, backend=backend, report=report)
    _show(result, as_json)
    _exit(result, fail_on)


def _has_all_of(snapshot: "Snapshot", namespace: str | None) -> bool:
    """An audit needs the nodes and what is in its namespaces. The rest only adds reasons."""
    from lab_helpers.kube.live import LiveSnapshot

    return isinstance(snapshot, LiveSnapshot) and snapshot.has_all_of(namespace)


def _show(findings: "Findings", as_json: bool) -> None:
    print_result(json.dumps(findings.to_json()) if as_json else findings.text(report_width()))


def _exit(findings: "Findings", fail_on: FailOn) -> None:
    if findings.is_partial:  # whatever `fail_on` is, as for a file that cannot be read
        raise SchedlabError(
            "Part of the cluster could not be read, so this is not the whole answer.\n"
            "The notes say what is missing. "
            "Ask for the right to `list` it, or for a dump that has it."
        )
    failing = {FailOn.warning: ("warning", "error"), FailOn.error: ("error",), FailOn.never: ()}
    if any(finding.severity in failing[fail_on] for finding in findings):
        raise typer.Exit(1)
