"""The control plane's programs, and the flags that both backends give them."""

from lab_helpers.cluster.config import ClusterConfig
from lab_helpers.model.resources import ADMISSION_BETA

CONTROL_PLANE_PROGRAMS = ("etcd", "kube-apiserver", "kube-scheduler", "kube-controller-manager")
STATIC_PODS = "tier=control-plane"  # selects their pods


# A MutatingAdmissionPolicy, which is beta and off
# in 1.34, does a webhook's work in a cluster that can't reach this host.
API_SERVER_FLAGS = {
    "feature-gates": "MutatingAdmissionPolicy=true",
    "runtime-config": f"{ADMISSION_BETA}=true",
}


SCHEDULER_FLAGS = {
    "vmodule": "schedule_one=10",  # logs each plugin's score for each node
    # It picks the same victims either way. Deleting them in the background can strand the preemptor
    # for five minutes if they stop at once, as lab pods do (kubernetes/kubernetes#141694).
    "feature-gates": "SchedulerAsyncPreemption=false",
}


def controller_flags(config: ClusterConfig) -> dict[str, str]:
    return {
        "node-monitor-grace-period": f"{config.grace_seconds}s",
        "node-monitor-period": "1s",
        # Or the controller spreads the tainting of a lost zone over twenty seconds and more.
        "node-eviction-rate": "100",
        "secondary-node-eviction-rate": "100",
        "large-cluster-size-threshold": "0",
        "pvclaimbinder-sync-period": "1s",  # a claim that just misses its volume would wait 15 s
        "kube-api-qps": "500",
        "kube-api-burst": "1000",
        # A Deployment whose pods the kubelet refuses leaves Failed pods without end.
        "terminated-pod-gc-threshold": "100",
    }
