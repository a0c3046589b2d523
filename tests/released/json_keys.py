"""Runs each command that prints JSON, and lists the keys that it gives."""

import json
import subprocess
import sys
from pathlib import Path

from lab_helpers import material
from tests.released.surface import one_entry_a_line

DUMP = ("--from", material.LABS / "your-own-cluster" / "cluster.yaml")
FLAWED = Path(__file__).with_name("flawed.yaml")
INVENTORY = material.LABS / "12-node-pools" / "nodes.csv"

OFFLINE = {
    "labs": ["labs"],
    "explain": ["explain", *DUMP],
    "explain a workload": ["explain", "shop/deployment/search", *DUMP],
    "lint": ["lint", FLAWED, *DUMP],
    "audit": ["audit", *DUMP],
    "pools": ["pools", INVENTORY, "--dedicated", "ingress"],
    "pools compared": ["pools", INVENTORY, *DUMP],
}
# These expect the lab's cluster, with the pods of `with_pods`.
LIVE = {
    "status": ["status"],
    "explain a placed pod": ["explain", "placed"],
    "explain a waiting pod": ["explain", "waiting"],
    "twin": ["twin", *DUMP],
    "preview": ["preview", "drain", "apps-c1", *DUMP],
}
# Maps whose keys are the cluster's own names and words.
FREE_FORM = {"reasons", "placed", "patch", "totals", "by_node", "copied"}


def schedlab(*arguments):
    command = [sys.executable, "-m", "lab_helpers", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True).stdout


def with_pods():
    image = "--image=registry.k8s.io/pause:3.10"
    schedlab("kubectl", "run", "placed", image)
    nowhere = {"spec": {"nodeSelector": {"disk": "tape"}}}
    schedlab("kubectl", "run", "waiting", image, f"--overrides={json.dumps(nowhere)}")
    schedlab("kubectl", "wait", "pod/placed", "--for=condition=Ready")
    schedlab("kubectl", "wait", "pod/waiting", "--for=condition=PodScheduled=false")


def paths_in(value, path=""):
    """Such as `findings[].object.kind: str`."""
    yield f"{path}: {type(value).__name__}"
    if isinstance(value, list):
        for item in value:
            yield from paths_in(item, f"{path}[]")
    elif isinstance(value, dict) and path.rpartition(".")[2] not in FREE_FORM:
        for key, item in value.items():
            yield from paths_in(item, f"{path}.{key}")


def keys_of(arguments):
    return sorted(set(paths_in(json.loads(schedlab(*arguments, "--json")))))


if __name__ == "__main__":
    schedlab("up")
    with_pods()
    keys = {name: keys_of(arguments) for name, arguments in (OFFLINE | LIVE).items()}
    schedlab("down")
    print(one_entry_a_line(keys))
