"""What a node label's key says about it. Kubernetes has no such notions, so these go by custom."""

import re

_MACHINE_MADE = re.compile(
    r"(^|\.)(kubernetes\.io|k8s\.io|x-k8s\.io|amazonaws\.com|aws\.com|k8s\.aws|eksctl\.io|"
    r"karpenter\.sh|google\.com|gke\.io|azure\.com|openshift\.io|nvidia\.com)/|^agentpool$"
)
_POOL = re.compile(r"(^|/)([\w-]*pool|[\w-]*node-?group(-name)?|dedicated|workload|role)$", re.I)
_FAILURE_DOMAIN = re.compile(
    r"(^topology\.kubernetes\.io/zone|(^|/)(failure[-_]domain|rack|physical[-_]host|hypervisor))$"
)


def is_machine_made(key: str) -> bool:
    """Kubelets and clouds write dozens of these, and state some facts twice on purpose."""
    return bool(_MACHINE_MADE.search(key))


def names_a_pool(key: str) -> bool:
    return bool(_POOL.search(key))


def names_a_failure_domain(key: str) -> bool:
    return bool(_FAILURE_DOMAIN.search(key))
