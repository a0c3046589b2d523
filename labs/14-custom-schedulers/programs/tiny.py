"""The notebook's `tiny`, for a scene: each pod goes to the worker with the fewest pods."""

import time

import api

PODS = "namespaces/default/pods"


def choose() -> str:
    workers = api.items("nodes", labelSelector="!node-role.kubernetes.io/control-plane")
    taken = [pod["spec"].get("nodeName") for pod in api.items(PODS)]
    return str(min((node["metadata"]["name"] for node in workers), key=taken.count))


while True:
    for waiting in api.items(PODS, fieldSelector="spec.schedulerName=tiny,spec.nodeName="):
        api.ask(waiting, "binding", target={"name": choose()})
    time.sleep(0.2)
