"""Every code of a finding, with the lab that teaches it. A released code never changes."""

from typing import NamedTuple


class Code(NamedTuple):
    lab: str
    means: str


LINT = {
    "node-name": Code("02-labels", "a template sets `nodeName`"),
    "tolerate-all": Code("04-taints", "a toleration has no key, outside a DaemonSet"),
    "misspelt-value": Code("04-taints", "an effect, an operator or a policy does not exist"),
    "unquoted-value": Code("04-taints", "YAML reads a boolean or a number where text must be"),
    "misplaced-field": Code("02-labels", "a scheduling field is misplaced, or a field is misspelt"),
    "invalid-field": Code("02-labels", "a field has a value that the API refuses"),
    "yaml-slip": Code(
        "04-taints", "kubectl accepts the YAML, but probably reads it differently than you meant"
    ),
    "invalid-match-fields": Code("03-node-affinity", "`matchFields` is refused, or can't match"),
    "empty-term": Code("03-node-affinity", "a term can match nothing"),
    "spread-misses-own-pods": Code("08-topology-spread", "a spread does not count its own pods"),
    "memory-in-millibytes": Code("09-capacity", "memory is given in `m`"),
    "limit-needed": Code("09-capacity", "a request for GPUs or huge pages has no equal limit"),
    "no-eviction": Code("05-eviction", "a disruption budget allows no ready pod to be evicted"),
    "two-budgets": Code("05-eviction", "two disruption budgets select one pod"),
}
LINT_WITH_A_CLUSTER = {
    "no-matching-node": Code("02-labels", "no node matches the selector and the affinity"),
    "pool-not-tolerated": Code(
        "04-taints", "a workload selects or prefers nodes whose taints it does not tolerate"
    ),
    "pool-not-selected": Code(
        "04-taints", "a workload tolerates a pool's taint, but nothing sends it to that pool"
    ),
    "too-few-domains": Code("07-deadlocks", "a workload has more replicas than its rules allow"),
    "no-spare-domain": Code(
        "07-deadlocks", "a workload's replicas use every domain, so none is spare"
    ),
    "rollout-deadlock": Code(
        "07-deadlocks", "a workload's old pods block the first new pod of a rollout"
    ),
    "no-room": Code(
        "09-capacity", "the nodes that a workload may use have no room for all its replicas"
    ),
    "no-surge-room": Code(
        "09-capacity", "the nodes have room for the replicas, but not for one more pod"
    ),
    "missing-topology-key": Code(
        "06-pod-affinity", "nodes lack the label that a rule's `topologyKey` names"
    ),
    "empty-domain": Code(
        "08-topology-spread", "a workload's spread counts a domain that its pods can't use"
    ),
    "unknown-class": Code(
        "11-preemption", "a workload's PriorityClass or RuntimeClass does not exist"
    ),
    "wrong-os": Code("02-labels", "a workload may land on both Windows nodes and Linux nodes"),
    "other-release": Code(
        "02-labels", "the cluster's release of Kubernetes lacks a field or a value"
    ),
}
AUDIT = {
    "misplaced-pod": Code("03-node-affinity", "a pod's node no longer matches its rules"),
    "stranger-in-pool": Code(
        "12-node-pools", "a pod is in a dedicated or reserve pool that it did not ask for"
    ),
    "pool-without-taint": Code("12-node-pools", "a pool's nodes have its label and no taint"),
    "taint-without-label": Code("12-node-pools", "tainted nodes have no label to select them by"),
    "shared-node": Code("06-pod-affinity", "half or more of the replicas share a node"),
    "shared-domain": Code("06-pod-affinity", "most of the replicas share a failure domain"),
    "skew-drift": Code("08-topology-spread", "the skew is above `maxSkew`"),
    "daemonset-gap": Code("12-node-pools", "a DaemonSet has no pod on nodes that it selects"),
    "rival-labels": Code("02-labels", "two labels are nearly the same, or mean the same thing"),
    "leftover-pod": Code("07-deadlocks", "a pod that should be gone keeps another waiting"),
    "unscheduled": Code("13-on-call", "pods wait for a node"),
}
PREVIEW = {
    "stays-pending": Code("13-on-call", "a replacement finds no node"),
    "no-controller": Code("05-eviction", "a pod is removed, and nothing replaces it"),
    "not-replaced": Code("05-eviction", "a controller does not replace a pod, or is not run"),
    "evicted-again": Code("05-eviction", "a replacement lands where it will be evicted too"),
    "budget-blocks": Code("07-deadlocks", "a disruption budget stops the drain"),
    "budget-ignored": Code("05-eviction", "more pods are lost than a disruption budget allows"),
}
CODES = LINT | LINT_WITH_A_CLUSTER | AUDIT | PREVIEW
