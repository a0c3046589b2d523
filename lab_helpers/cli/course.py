"""The commands that open, list and validate the course."""

import json
import os
import socket
import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from lab_helpers.cli.cluster import BackendOption, JsonOption, bring_up
from lab_helpers.cli.console import say, steps
from lab_helpers.errors import SchedlabError
from lab_helpers.text.tables import table_lines


def start(
    folder: Annotated[
        Path | None,
        typer.Argument(
            metavar="[DIR]", help="For your notebooks; by default ~/schedlab-notebooks."
        ),
    ] = None,
    backend: BackendOption = None,
    port: Annotated[int | None, typer.Option(help="JupyterLab's port, on 127.0.0.1.")] = None,
    browser: Annotated[bool, typer.Option(help="Open a browser.")] = True,
) -> None:
    """Copy the course, start the cluster and open JupyterLab."""
    from lab_helpers.cli.jupyter import SETTINGS, hand_out, jupyter_command

    if port is not None:
        _require_free(port)
    folder, first_notebook = hand_out(folder)
    cluster = bring_up(backend)
    say("Opening JupyterLab. Ctrl-C ends it; the cluster runs on until `schedlab down`.")
    command = jupyter_command(folder, first_notebook, port, browser)
    os.execve(sys.executable, command, cluster.environment() | SETTINGS)


def _require_free(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except (OSError, OverflowError) as error:
        raise SchedlabError(
            f"Port {port} is taken, or not yours to use. Leave out --port, and JupyterLab finds a "
            "free one."
        ) from error


def labs(as_json: JsonOption = False) -> None:
    """List the labs, with the exercises that you have passed."""
    from lab_helpers.cluster.home import Home
    from lab_helpers.course.catalog import all_labs
    from lab_helpers.course.progress import Progress

    progress = Progress(Home.default().progress_file, warn=say)
    course = [(lab, progress.passed(lab)) for lab in all_labs() if lab.exercise_names]
    if as_json:
        rows = [
            {
                "id": lab.id,
                "title": lab.title,
                "minutes": lab.minutes,
                "exercises": lab.exercise_names,
                "myths": lab.myths,
                "passed": passed,
            }
            for lab, passed in course
        ]
        print(json.dumps(rows, indent=2))
        return
    lines = [
        (
            lab.id,
            lab.title,
            f"{lab.minutes} min",
            f"{len(passed)} of {len(lab.exercise_names)} passed",
        )
        for lab, passed in course
    ]
    print(*table_lines(lines), sep="\n")


def verify(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[LAB]...", help="By number or name; or else all.")
    ] = None,
    backend: BackendOption = None,
    answers: Annotated[
        bool, typer.Option("--answers", help="Also try every known answer, and some mutants.")
    ] = False,
    all_mutants: Annotated[
        bool, typer.Option("--all-mutants", help="Also try every mutant of every solution.")
    ] = False,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="First store new outputs in the notebooks.")
    ] = False,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the results as JUnit XML.")
    ] = None,
    kubernetes: Annotated[
        str | None,
        typer.Option(
            metavar="VERSION",
            help="Run on this version, such as 1.33.4, and report the outcomes that differ.",
        ),
    ] = None,
) -> None:
    """Validate labs, on a cluster of their own."""
    if kubernetes is not None:  # first, since the imports below take seconds
        kubernetes, backend = _other_version(kubernetes, backend, refresh), "embedded"

    from lab_helpers.course.catalog import all_labs, find_lab
    from lab_helpers.course.validation.junit import write_junit
    from lab_helpers.course.validation.spare_clusters import THRIFTY_GO
    from lab_helpers.course.validation.verify import COMPARED_PARTS, PARTS, verify

    chosen = [find_lab(name) for name in names] if names else all_labs()
    optional = {"refresh": refresh, "answers": answers, "all mutants": all_mutants}
    optional["mutants"] = answers and not all_mutants and any(lab.is_strict for lab in chosen)
    optional["try it"] = any(lab.try_its for lab in chosen)
    parts = [
        part
        for part in (PARTS if kubernetes is None else COMPARED_PARTS)
        if optional.get(part, True)
    ]
    os.environ.update(THRIFTY_GO)
    done = []
    with steps() as report:
        for results in verify(chosen, parts, backend, report, kubernetes):
            for result in results:
                verdict = ("DIFFERS" if kubernetes else "FAILED") if result.problems else "ok"
                print(f"{result.lab:<22} {result.part:<11} {verdict} ({result.seconds:.0f} s)")
                for problem in result.problems:
                    print(textwrap.indent(problem, "    "))
            sys.stdout.flush()
            done.append(results)
    if junit:
        write_junit(junit, done, parts, kubernetes)
    failed = sum(any(result.problems for result in results) for results in done)
    if kubernetes:
        print(_conclusion(kubernetes, len(chosen), failed))
    else:
        print(f"{len(chosen) - failed} passed, {failed} failed")
    raise typer.Exit(1 if failed else 0)


def _other_version(asked: str, backend: str | None, refresh: bool) -> str:
    from lab_helpers.cluster.install.programs import KUBERNETES_VERSION, require
    from lab_helpers.cluster.other_version import find_version, require_embedded, using_version

    if refresh:
        raise SchedlabError(
            f"--refresh stores outputs only from the course's Kubernetes, {KUBERNETES_VERSION}. "
            "Leave out --refresh or --kubernetes. docs/versions.md says how to move the course."
        )
    require_embedded(backend)
    os.environ["SCHEDLAB_BACKEND"] = "embedded"  # or a kernel might replace a stopped cluster
    version = find_version(asked, say)
    say(f"Using Kubernetes {version}. The course is written for {KUBERNETES_VERSION}.")
    with using_version(version):  # now, or a failed download would look like a failed start
        require("kube-apiserver", "kubectl", report=say)
    return version


def _conclusion(version: str, labs: int, different: int) -> str:
    counts = f"Labs on Kubernetes {version}: {labs - different} the same, {different} different."
    if not different:
        return f"{counts}\nTo move the course to this version, follow docs/versions.md."
    return (
        f"{counts}\nRun `schedlab verify LAB` to be sure that the version is the cause. Then add a "
        "note about\nthis version to the lab, or move the course to it as docs/versions.md says."
    )
