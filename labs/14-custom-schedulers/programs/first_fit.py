"""A scheduler that gives each of its pods the first worker with room, and reads no other rule."""

import time

import api

from lab_helpers.course.authoring import Obj, Snapshot, judge, name_of


def place(pod: Obj) -> None:
    for node in api.items("nodes", labelSelector="!node-role.kubernetes.io/control-plane"):
        name = name_of(node)
        neighbours = api.items("pods", fieldSelector=f"spec.nodeName={name}")
        # A new pod with `nodeName` is judged only by what its kubelet would check.
        pinned = pod | {"spec": pod["spec"] | {"nodeName": name}}
        if judge(Snapshot([node, *neighbours]), pinned).feasible:
            api.ask(pod, "binding", target={"name": name})
            return


while True:
    for waiting in api.items("pods", fieldSelector="spec.schedulerName=first-fit,spec.nodeName="):
        place(waiting)
    time.sleep(0.2)
