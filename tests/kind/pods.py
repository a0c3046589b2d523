"""Manifests for the tests on kind."""

from lab_helpers.model.objects import PAUSE_IMAGE


def pod(name, requests=None, host_port=None, **spec):
    container = {"name": "main", "image": PAUSE_IMAGE}
    if requests:
        container["resources"] = {"requests": requests, "limits": requests}
    if host_port:
        container["ports"] = [{"containerPort": 80, "hostPort": host_port}]
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": name},
        "spec": {"containers": [container], **spec},
    }
