"""Evicts a `shop` pod from the fullest node, while an open node of its pool has two fewer."""

import time

import api


def is_serving(pod: api.Obj) -> bool:
    conditions = {c["type"]: c["status"] for c in pod["status"].get("conditions", [])}
    return conditions.get("Ready") == "True" and "deletionTimestamp" not in pod["metadata"]


def rebalance() -> None:
    pods = api.items("namespaces/default/pods", labelSelector="app=shop")
    if not all(map(is_serving, pods)):
        return  # the last move is not over
    # Without a node to go to, an evicted pod's replacement would come straight back.
    pool = api.items("nodes", labelSelector="pool=shop")
    nodes = [node["metadata"]["name"] for node in pool if not node["spec"].get("taints")]
    loads = sorted(([p for p in pods if p["spec"]["nodeName"] == node] for node in nodes), key=len)
    if loads and len(loads[-1]) - len(loads[0]) > 1:
        api.ask(loads[-1][0], "eviction")


while True:
    rebalance()
    time.sleep(0.3)
