"""A scheduler that gives each of its pods the first worker with room, and reads no other rule."""

import contextlib
import os
import time
from pathlib import Path

from lab_helpers.kube.client import Kube
from lab_helpers.kube.errors import ApiError
from lab_helpers.model.objects import CONTROL_PLANE, Obj, name_of, namespace_of
from lab_helpers.scheduler.kubelet import admit

kube = Kube(Path(os.environ["KUBECONFIG"]))


def place(pod: Obj) -> None:
    for node in kube.list("Node", labelSelector=f"!{CONTROL_PLANE}"):
        neighbours = kube.list("Pod", fieldSelector=f"spec.nodeName={name_of(node)}")
        if admit(pod, node, neighbours) is None:
            binding = {"metadata": {"name": name_of(pod)}, "target": {"name": name_of(node)}}
            kube.send("POST", f"/api/v1/namespaces/{namespace_of(pod)}/bindings", body=binding)
            return


while True:
    for waiting in kube.list("Pod", fieldSelector="spec.schedulerName=first-fit,spec.nodeName="):
        with contextlib.suppress(ApiError):  # it has just been deleted, or has a gate
            place(waiting)
    time.sleep(0.2)
