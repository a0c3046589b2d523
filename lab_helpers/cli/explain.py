"""`schedlab explain`."""

import json
import shlex
from typing import Annotated

import typer

from lab_helpers.cli.cluster import JsonOption
from lab_helpers.cli.console import print_result, report_width
from lab_helpers.cli.sources import ContextOption, DumpsOption, read_source, require_one_source
from lab_helpers.errors import SchedlabError


def explain(
    pod: Annotated[
        str | None,
        typer.Argument(metavar="[NAMESPACE/POD]", help="The default is every unscheduled pod."),
    ] = None,
    workload: Annotated[
        str | None, typer.Option(metavar="KIND/NAME", help="Such as deployment/web.")
    ] = None,
    namespace: Annotated[
        str | None, typer.Option("--namespace", "-n", metavar="NAME", help="Where to look.")
    ] = None,
    dumps: DumpsOption = None,
    context: ContextOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say, node by node, why a pod is where it is, or why it is nowhere."""
    from lab_helpers.tools.explain import report
    from lab_helpers.tools.explain.targets import namespace_in, workload_target

    if pod is not None and workload is not None:
        raise SchedlabError("Name a pod or a --workload, not both.")
    require_one_source(dumps, context)
    target = pod if workload is None else workload_target(workload)

    source = read_source(dumps, context, namespace_in(target, namespace or ""))
    if target is not None:
        namespace = namespace or source.namespace
    log, kubectl = source.lab.scheduler_log() if source.lab else None, shlex.join(source.kubectl)
    with source.guard:
        answer = report.explain(source.snapshot, target, log, namespace=namespace, kubectl=kubectl)
        print_result(json.dumps(answer.to_json()) if as_json else answer.text(report_width()))
