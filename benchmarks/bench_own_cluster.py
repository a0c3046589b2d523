"""`lint`, `audit` and `twin`, each as a whole process."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import yaml

from benchmarks.bench_explain import cost_of, node, pod
from benchmarks.report import Figures
from lab_helpers.model.objects import Obj

REPLICAS = 10


def service(number: int, nodes: int) -> Iterator[Obj]:
    """A Deployment and all below it. Some have rules, a misplaced replica, or a waiting one."""
    name = f"app-{number}"
    spec = pod(name, name, None, is_picky=number % 5 == 0)["spec"]
    spec |= {"nodeSelector": {"pool": "pool-0"}} if number % 50 == 1 else {}
    spec |= {"nodeSelector": {"pool": "gone"}} if number % 100 == 2 else {}

    def owned(kind: str, name: str, owner: Obj | None, labels: Obj, spec: Obj) -> Obj:
        metadata: Obj = {"name": name, "uid": name, "labels": labels}
        if owner:
            reference = {"kind": owner["kind"], "name": owner["metadata"]["name"]}
            metadata["ownerReferences"] = [reference | {"controller": True}]
        version = "v1" if kind == "Pod" else "apps/v1"
        return {"apiVersion": version, "kind": kind, "metadata": metadata, "spec": spec}

    def replicated(labels: Obj) -> Obj:
        template = {"metadata": {"labels": labels}, "spec": spec}
        return {"replicas": REPLICAS, "selector": {"matchLabels": labels}, "template": template}

    hashed = {"app": name, "pod-template-hash": "v1"}
    yield (deployment := owned("Deployment", name, None, {}, replicated({"app": name})))
    yield (replica_set := owned("ReplicaSet", f"{name}-v1", deployment, hashed, replicated(hashed)))
    for replica in range(REPLICAS):
        is_waiting = number % 100 == 2 and replica == 0
        place = (
            {} if is_waiting else {"nodeName": f"node-{(number * REPLICAS + replica) % nodes:04}"}
        )
        yield owned("Pod", f"{name}-v1-{replica}", replica_set, hashed, spec | place)


def write_dump(path: Path, nodes: int, pods: int) -> None:
    services = (obj for number in range(pods // REPLICAS) for obj in service(number, nodes))
    path.write_text(json.dumps([*map(node, range(nodes)), *services]))


def run(*arguments: object) -> tuple[float, str]:
    started = time.perf_counter()
    command = [sys.executable, "-m", "lab_helpers", *map(str, arguments)]
    ended = subprocess.run(command, capture_output=True, text=True)
    if ended.returncode > 1 or "Traceback" in ended.stderr:
        sys.exit(ended.stderr)
    return time.perf_counter() - started, ended.stdout


def main() -> None:
    report = Figures("Tools for a cluster of one's own")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SCHEDLAB_HOME"] = folder
        manifest, dump = Path(folder, "web.yaml"), Path(folder, "cluster.json")
        manifest.write_text(yaml.safe_dump(next(service(0, 1))))
        seconds = statistics.median(run("lint", manifest)[0] for _ in range(9))
        report.figure("lint of one file (median of 9)", seconds, "s", at_most=0.5)

        for count in (2_000, 20_000):
            deployments = (next(service(number, 1)) for number in range(count))
            manifest.write_text(yaml.dump_all(deployments, Dumper=yaml.CSafeDumper))
            cost = cost_of("-m", "lab_helpers", "lint", "--fail-on", "never", str(manifest))
            what, scale = f"lint of {count:,} Deployments in one file", count / 2_000
            report.figure(what, cost.seconds, "s", at_most=4 * scale)
            report.figure(f"{what}, memory", cost.megabytes, "MB", at_most=150 * scale)

        each_node = []
        for nodes in (500, 5000):
            write_dump(dump, nodes, nodes * 30)
            seconds = min(run("audit", "--from", dump)[0] for _ in range(2))
            report.figure(
                f"audit of {nodes:,} nodes, {nodes * 30:,} pods (best of 2)", seconds, "s"
            )
            each_node.append(seconds / nodes)
        report.figure(
            "its time for each node, large over small", each_node[1] / each_node[0], "×", 1.2
        )

        write_dump(dump, 200, 4000)
        try:
            seconds, output = run("twin", "--from", dump, "--backend", "embedded", "--json")
        finally:
            run("down")
        if differences := json.loads(output)["differences"]:
            sys.exit("\n".join(differences))
        report.figure("twin of 200 nodes, 4,000 pods", seconds, "s", at_most=60)
    report.finish()


if __name__ == "__main__":
    main()
