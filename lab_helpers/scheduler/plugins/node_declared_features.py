"""Some fields of a pod need a kubelet that declares support for them.

Whether the scheduler holds a node to that depends on a feature gate, so it is a doubt.
"""

from collections.abc import Iterator, Sequence

from lab_helpers.model.objects import Obj, containers_in
from lab_helpers.scheduler.framework import Cycle, Failure, Rule


class NodeDeclaredFeatures(Rule):
    def __init__(self, cycle: Cycle) -> None:
        super().__init__(cycle)
        self._needed = dict(_needed_features(cycle.spec))

    def failures(self, node: Obj, nominees: Sequence[Obj]) -> Iterator[Failure]:
        for feature, use in self._needed.items():
            if feature not in ((node.get("status") or {}).get("declaredFeatures") or ()):
                yield self.doubt(
                    f"the pod uses {use}, and the node does not declare the feature `{feature}`. "
                    "From 1.36 the scheduler refuses such a node by default"
                )


def _needed_features(spec: Obj) -> Iterator[tuple[str, str]]:
    """Each feature, and the field that needs it."""
    if spec.get("hostNetwork") and spec.get("hostUsers") is False:
        yield "UserNamespacesHostNetworkSupport", "`hostNetwork` with `hostUsers: false`"
    for container in containers_in(spec):
        rules = container.get("restartPolicyRules") or ()
        if any(rule.get("action") == "RestartAllContainers" for rule in rules):
            yield "RestartAllContainersOnContainerExits", "`action: RestartAllContainers`"
        if any(mount.get("bindMountOptions") for mount in container.get("volumeMounts") or ()):
            yield "VolumeBindMountOptions", "`bindMountOptions`"
