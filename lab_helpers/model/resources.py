"""Where each kind lives in the API."""

from dataclasses import dataclass
from urllib.parse import quote


@dataclass(frozen=True)
class Resource:
    api_version: str
    plural: str
    namespaced: bool = True

    def path(self, namespace: str | None = None, name: str | None = None) -> str:
        path = group_path(self.api_version)
        if self.namespaced and namespace:
            path += f"/namespaces/{quote(namespace, safe='')}"
        path += f"/{self.plural}"
        return f"{path}/{quote(name, safe='')}" if name else path


def group_path(api_version: str) -> str:
    return "/api/v1" if api_version == "v1" else f"/apis/{quote(api_version)}"


_ADMISSION = "admissionregistration.k8s.io/v1"
_DEVICES = "resource.k8s.io/v1"
ADMISSION_BETA = "admissionregistration.k8s.io/v1beta1"

# Other kinds are looked up on the server when a manifest names them.
RESOURCES = {
    "ConfigMap": Resource("v1", "configmaps"),
    "ControllerRevision": Resource("apps/v1", "controllerrevisions"),
    "CronJob": Resource("batch/v1", "cronjobs"),
    "CSIDriver": Resource("storage.k8s.io/v1", "csidrivers", False),
    "CSINode": Resource("storage.k8s.io/v1", "csinodes", False),
    "DaemonSet": Resource("apps/v1", "daemonsets"),
    "Deployment": Resource("apps/v1", "deployments"),
    "DeviceClass": Resource(_DEVICES, "deviceclasses", False),
    "Event": Resource("v1", "events"),
    "HorizontalPodAutoscaler": Resource("autoscaling/v2", "horizontalpodautoscalers"),
    "Job": Resource("batch/v1", "jobs"),
    "Lease": Resource("coordination.k8s.io/v1", "leases"),
    "LimitRange": Resource("v1", "limitranges"),
    "MutatingAdmissionPolicy": Resource(ADMISSION_BETA, "mutatingadmissionpolicies", False),
    "MutatingAdmissionPolicyBinding": Resource(
        ADMISSION_BETA, "mutatingadmissionpolicybindings", False
    ),
    "MutatingWebhookConfiguration": Resource(_ADMISSION, "mutatingwebhookconfigurations", False),
    "Namespace": Resource("v1", "namespaces", False),
    "Node": Resource("v1", "nodes", False),
    "PersistentVolume": Resource("v1", "persistentvolumes", False),
    "PersistentVolumeClaim": Resource("v1", "persistentvolumeclaims"),
    "Pod": Resource("v1", "pods"),
    "PodDisruptionBudget": Resource("policy/v1", "poddisruptionbudgets"),
    "PriorityClass": Resource("scheduling.k8s.io/v1", "priorityclasses", False),
    "ReplicaSet": Resource("apps/v1", "replicasets"),
    "ReplicationController": Resource("v1", "replicationcontrollers"),
    "ResourceClaim": Resource(_DEVICES, "resourceclaims"),
    "ResourceClaimTemplate": Resource(_DEVICES, "resourceclaimtemplates"),
    "ResourceQuota": Resource("v1", "resourcequotas"),
    "ResourceSlice": Resource(_DEVICES, "resourceslices", False),
    "RuntimeClass": Resource("node.k8s.io/v1", "runtimeclasses", False),
    "Secret": Resource("v1", "secrets"),
    "Service": Resource("v1", "services"),
    "ServiceAccount": Resource("v1", "serviceaccounts"),
    "StatefulSet": Resource("apps/v1", "statefulsets"),
    "StorageClass": Resource("storage.k8s.io/v1", "storageclasses", False),
    "ValidatingAdmissionPolicy": Resource(_ADMISSION, "validatingadmissionpolicies", False),
    "ValidatingAdmissionPolicyBinding": Resource(
        _ADMISSION, "validatingadmissionpolicybindings", False
    ),
    "ValidatingWebhookConfiguration": Resource(
        _ADMISSION, "validatingwebhookconfigurations", False
    ),
}

DEVICE_KINDS = ("DeviceClass", "ResourceSlice", "ResourceClaim", "ResourceClaimTemplate")
OFFER_KINDS = ("ResourceSlice", "CSINode")  # in which a driver says what a node offers

# The kinds that decide where pods run.
SCHEDULING_KINDS = (
    "Node",
    "Pod",
    "Namespace",
    "Deployment",
    "ReplicaSet",
    "StatefulSet",
    "DaemonSet",
    "Job",
    "PodDisruptionBudget",
    "PersistentVolume",
    "PersistentVolumeClaim",
    "StorageClass",
    "PriorityClass",
    "LimitRange",
    "RuntimeClass",
    "CSINode",
    *DEVICE_KINDS,
)
