"""Evicts a `shop` pod from the fullest node, while an open node of its pool has two fewer."""

import contextlib
import os
import time
from pathlib import Path

from lab_helpers.kube.actions import evict
from lab_helpers.kube.client import Kube
from lab_helpers.kube.errors import ApiError
from lab_helpers.model.objects import is_ready, is_terminating, name_of, node_of, taints_of

kube = Kube(Path(os.environ["KUBECONFIG"]))


def rebalance() -> None:
    pods = kube.list("Pod", "default", labelSelector="app=shop")
    if any(is_terminating(pod) or not is_ready(pod) for pod in pods):
        return  # the last move is not over
    # Without a node to go to, an evicted pod's replacement would come straight back.
    nodes = [name_of(n) for n in kube.list("Node", labelSelector="pool=shop") if not taints_of(n)]
    loads = sorted(([pod for pod in pods if node_of(pod) == node] for node in nodes), key=len)
    if loads and len(loads[-1]) - len(loads[0]) > 1:
        evict(kube, loads[-1][0])


while True:
    with contextlib.suppress(ApiError):  # such as two budgets for one pod
        rebalance()
    time.sleep(0.3)
