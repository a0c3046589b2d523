"""A stand-in for whatever manages a pool: it keeps the pool's nodes as their definition says.

The definition is a ConfigMap. Labels and taints that it never listed are left alone.
"""

import json
import os
import re
import threading
import time
from pathlib import Path
from typing import Any

import yaml
from kubernetes import config
from urllib3 import BaseHTTPResponse
from urllib3.exceptions import HTTPError

Obj = dict[str, Any]

DEFINITION = "reserve-pool"
# On a node. The count is a label so that the board shows it: a repair is too quick to see.
MANAGED_BY = "example.com/managed-by"
APPLIED = "example.com/applied"
REPAIRS = "repairs"
# On the definition. Whoever sets ASKED finds it in ANSWERED once a later pass has finished.
ASKED = "example.com/asked"
ANSWERED = "example.com/answered"
PROBLEM = "example.com/problem"
_DEFINITION_PATH = f"namespaces/default/configmaps/{DEFINITION}"
# The API server records the agent as the manager of the fields that it writes.
_HEADERS = {"User-Agent": "pool-manager", "Content-Type": "application/merge-patch+json"}
_CONFLICT = 409

# By content, since the client would split a path at each colon. It copies its key to a file,
# which a killed program leaves behind: "." is the cluster's folder.
_client = config.new_client_from_config_dict(
    yaml.safe_load(Path(os.environ["KUBECONFIG"]).read_bytes()), temp_file_path="."
)


class Problem(Exception):
    """The definition, or the API server's answer to it, needs a person."""


def send(method: str, path: str, body: Obj | None = None) -> BaseHTTPResponse:
    """In plain JSON: the client's typed classes take most of a second to import."""
    url = f"{_client.configuration.host}/api/v1/{path}"
    response: BaseHTTPResponse = _client.rest_client.pool_manager.request(
        method, url, json=body, headers=_HEADERS, preload_content=False, retries=False
    )
    if response.status >= 400:
        error = HTTPError if response.status == _CONFLICT else Problem
        raise error(response.json()["message"])
    return response


def listed(definition: Obj, key: str) -> list[str]:
    return re.findall(r"[^,\s]+", definition.get("data", {}).get(key, ""))


def parse_taint(text: str) -> Obj:
    pair, colon, effect = text.rpartition(":")
    if not colon:
        raise Problem(f"The taint {text!r} has no effect. Write it as key=value:NoSchedule.")
    key, _, value = pair.partition("=")
    return {"key": key, "effect": effect} | ({"value": value} if value else {})


def wanted_by(definition: Obj) -> Obj:
    labels = {}
    for pair in listed(definition, "labels"):
        key, equals, labels[key] = pair.partition("=")
        if not equals:
            raise Problem(f"The label {pair!r} has no value. Write it as key=value.")
    return {"labels": labels, "taints": list(map(parse_taint, listed(definition, "taints")))}


def tend(node: Obj, wanted: Obj) -> None:
    """What was applied last time tells a label that the definition dropped from somebody else's."""
    name, marks = node["metadata"]["name"], node["metadata"].get("annotations", {})
    has, taints = node["metadata"].get("labels", {}), node["spec"].get("taints", [])
    applied = json.loads(marks.get(APPLIED, "null")) or {"labels": {}, "taints": []}
    ours = {(t["key"], t["effect"]) for t in (*applied["taints"], *wanted["taints"])}
    has_labels = wanted["labels"].items() <= has.items()
    if applied == wanted and has_labels and all(t in taints for t in wanted["taints"]):
        return
    labels = dict.fromkeys(applied["labels"]) | wanted["labels"]
    if applied == wanted:
        count = has.get(REPAIRS, "")
        labels[REPAIRS] = str(int(count) + 1 if count.isdecimal() else 1)
    others = [t for t in taints if (t["key"], t["effect"]) not in ours]
    metadata = {
        "resourceVersion": node["metadata"]["resourceVersion"],  # others write taints too
        "labels": labels,
        "annotations": {MANAGED_BY: f"configmap/{DEFINITION}", APPLIED: json.dumps(wanted)},
    }
    spec = {"taints": [*others, *wanted["taints"]]}
    send("PATCH", f"nodes/{name}", {"metadata": metadata, "spec": spec}).drain_conn()


def reconcile() -> None:
    definition = send("GET", _DEFINITION_PATH).json()
    problem = None
    try:
        wanted = wanted_by(definition)
        for node in send("GET", "nodes").json()["items"]:
            if node["metadata"]["name"] in listed(definition, "nodes"):
                tend(node, wanted)
    except Problem as error:
        problem = str(error)
    marks = definition["metadata"].get("annotations", {})
    status = {ANSWERED: marks.get(ASKED), PROBLEM: problem}
    if any(marks.get(key) != value for key, value in status.items()):
        send("PATCH", _DEFINITION_PATH, {"metadata": {"annotations": status}}).drain_conn()


def watch(path: str, changed: threading.Event) -> None:
    """Each watch begins with the objects as they are, so no change is missed between two."""
    while True:
        try:
            for _ in send("GET", f"{path}?watch=1&resourceVersion=0"):
                changed.set()
        except (HTTPError, Problem) as error:
            print(error)
            time.sleep(1)


def main() -> None:
    changed = threading.Event()
    for path in ("nodes", "namespaces/default/configmaps"):
        threading.Thread(target=watch, args=(path, changed), daemon=True).start()
    while True:
        changed.clear()
        try:
            reconcile()
        except (HTTPError, Problem) as error:  # the change that got in the way wakes us again
            print(error)
        changed.wait(timeout=10)


if __name__ == "__main__":
    main()
