"""`schedlab pools`."""

import json
from typing import Annotated

import typer

from lab_helpers.cli.cluster import JsonOption
from lab_helpers.cli.console import say
from lab_helpers.cli.sources import ContextOption, DumpsOption, read_source, require_one_source
from lab_helpers.errors import SchedlabError


def pools(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE.csv",
            help="With the columns hostname, pool, cpu, memory_gib, disk_type and failure_domain. "
            "- is standard input.",
        ),
    ],
    dedicated: Annotated[
        list[str] | None, typer.Option(metavar="POOL,...", help="The pools that get a taint.")
    ] = None,
    prefix: Annotated[
        str, typer.Option(metavar="DOMAIN", help="For label and taint keys, such as example.com.")
    ] = "",
    min_domains: Annotated[
        list[str] | None,
        typer.Option(
            metavar="N|POOL=N", help="Failure domains that a pool needs. The default is 2."
        ),
    ] = None,
    compare: Annotated[
        bool, typer.Option("--compare", help="Compare the plan with the lab's cluster.")
    ] = False,
    dumps: DumpsOption = None,
    context: ContextOption = None,
    as_json: JsonOption = False,
) -> None:
    """Validate a node inventory, and print the kubectl commands that make its pools.

    It runs none of them. --compare, --context and --from each compare the plan with a cluster.
    """
    from lab_helpers.tools.pools import render
    from lab_helpers.tools.pools.design import Design
    from lab_helpers.tools.pools.inventory import read_inventory
    from lab_helpers.tools.pools.plan import make_plan

    require_one_source(dumps, context)
    if file == "-" and "-" in (dumps or ()):
        raise SchedlabError("Standard input can hold the inventory or a dump, not both.")
    inventory = read_inventory(file)
    design = Design.from_options(inventory.pools, prefix, dedicated or (), min_domains or ())
    plan = make_plan(inventory, design)
    if plan.is_valid and (compare or dumps or context):
        source = read_source(dumps, context)
        with source.guard:
            plan = make_plan(inventory, design, source.snapshot, source.kubectl)

    for warning in plan.warnings:
        say(render.inert(warning))
    print(json.dumps(render.as_json(plan), indent=2) if as_json else render.as_script(plan))
    if plan.problems:
        raise typer.Exit(1)
