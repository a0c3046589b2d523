"""`schedlab explain` on a large JSON dump, against `json.load` of the same file."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.report import Figures
from lab_helpers.model.objects import HOSTNAME, ZONE, Obj
from lab_helpers.model.selectors import REQUIRED

PODS_PER_NODE = 30
RUNS = 3


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def node(index: int) -> Obj:
    name = f"node-{index:04}"
    room = {"cpu": "15890m", "memory": "63484192Ki", "pods": "110"}
    labels = {HOSTNAME: name, ZONE: f"zone-{index % 3}", "pool": f"pool-{index % 10}"}
    taints = [{"key": "gpu", "effect": "NoSchedule"}] if index % 10 == 9 else []
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "uid": f"uid-{name}", "labels": labels},
        "spec": {"taints": taints},
        "status": {"allocatable": room, "capacity": room},
    }


def pod(name: str, app: str, node_name: str | None, is_picky: bool) -> Obj:
    """Lean pods are the hard case: they give `json.load` the least to do."""
    resources = {"requests": {"cpu": f"{100 + len(name) * 10}m", "memory": "256Mi"}}
    spec: Obj = {"containers": [{"name": "main", "image": "app:1", "resources": resources}]}
    if node_name:
        spec["nodeName"] = node_name
    if is_picky:
        selector = {"labelSelector": {"matchLabels": {"app": app}}}
        spec["affinity"] = {"podAntiAffinity": {REQUIRED: [selector | {"topologyKey": HOSTNAME}]}}
        spec["topologySpreadConstraints"] = [
            selector | {"topologyKey": ZONE, "maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule"}
        ]
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": name, "namespace": "default", "uid": name, "labels": {"app": app}},
        "spec": spec,
        "status": {"phase": "Running" if node_name else "Pending"},
    }


def cluster(nodes: int) -> Iterator[Obj]:
    """`web` is on every node that it tolerates, so the subject fits nowhere and needs fixes."""
    for index in range(nodes):
        yield node(index)
        for slot in range(PODS_PER_NODE):
            app = "web" if slot == 0 and index % 10 != 9 else f"app-{index // 50}-{slot}"
            yield pod(f"{app}-{index}", app, f"node-{index:04}", is_picky=slot < 6)
    yield pod("subject", "web", None, is_picky=True)


def write_dump(path: Path, nodes: int) -> None:
    """Piece by piece: a child's peak memory is never reported as less than its parent's."""
    with path.open("w") as file:
        file.write('{"apiVersion": "v1", "kind": "List", "items": [')
        file.writelines("," * bool(n) + json.dumps(obj) for n, obj in enumerate(cluster(nodes)))
        file.write("]}")


def cost_of(*arguments: str) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{arguments} failed")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def main() -> None:
    report = Figures(f"Explaining one pod with spread and anti-affinity (best of {RUNS})")
    with tempfile.TemporaryDirectory() as folder:
        dump = Path(folder, "cluster.json")
        load = ("-c", "import json, sys; json.load(open(sys.argv[1]))", str(dump))
        explain = ("-m", "lab_helpers", "explain", "default/subject", "--from", str(dump))
        for nodes in (500, 5000):
            write_dump(dump, nodes)
            size = f"{nodes:,} nodes, {nodes * PODS_PER_NODE:,} pods"
            runs = [
                (cost_of(*load), cost_of(*explain), cost_of(*explain, "--json"))
                for _ in range(RUNS)
            ]
            base, text, as_json = (min(costs) for costs in zip(*runs, strict=True))
            report.figure(f"{size}: json.load", base.seconds, "s")
            report.figure(f"{size}: explain", text.seconds, "s", 2 * base.seconds + 0.3)
            report.figure(f"{size}: explain --json", as_json.seconds, "s", 2 * base.seconds + 0.3)
            if nodes == 5000:
                most = max(text.megabytes, as_json.megabytes)
                report.figure(f"{size}: json.load, memory", base.megabytes, "MB")
                report.figure(f"{size}: explain, memory", most, "MB", 1.5 * base.megabytes)
    report.finish()


if __name__ == "__main__":
    main()
