"""Knowing when the API server has caught up with its admission policies and classes.

It reloads policies once a second, and no status says when. But it hears of them in order, so once
a policy that was written last takes effect, every earlier change has too. Validating and mutating
policies are loaded apart, so each sort needs such a marker.
"""

from uuid import uuid4

from lab_helpers.kube.client import Kube
from lab_helpers.kube.errors import ApiError
from lab_helpers.kube.waiting import poll
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.objects import PAUSE_IMAGE, Obj, name_of, namespace_of
from lab_helpers.model.resources import RESOURCES

POLICY = "ValidatingAdmissionPolicy"
BINDING = "ValidatingAdmissionPolicyBinding"
MUTATING_POLICY = "MutatingAdmissionPolicy"
MUTATING_BINDING = "MutatingAdmissionPolicyBinding"
POLICY_KINDS = (BINDING, POLICY, MUTATING_BINDING, MUTATING_POLICY)

_CLASS_NOT_HEARD_OF = ("no PriorityClass with name", "priority admission controller computed")
_ALWAYS_FALSE = {"validations": [{"expression": "false"}]}
# A new API server can patch nothing until it has read its own schemas, so this waits for that too.
_IMPOSSIBLE_PATCH = {
    "reinvocationPolicy": "Never",
    "mutations": [
        {
            "patchType": "JSONPatch",
            "jsonPatch": {"expression": '[JSONPatch{op: "remove", path: "/no/such/field"}]'},
        }
    ],
}


def refusal_of(kube: Kube, obj: Obj) -> str | None:
    """Why the API server would not create the object. It is a dry run, so nothing is stored."""
    path = kube.resource_of(obj).path(namespace_of(obj))
    try:
        kube.send("POST", path, body=obj, query={"dryRun": "All"})
    except ApiError as refusal:
        return str(refusal)
    return None


def await_policies(kube: Kube) -> None:
    """Returns when each policy that exists has effect, and none that was deleted has."""
    cache = WatchCache.shared(kube)
    if cache.saw_every_write_since_bookmark():  # policies are not watched, so none has changed
        return
    validating, mutating = (f"schedlab-marker-{uuid4().hex}" for _ in range(2))
    markers = [
        _object(POLICY, validating, _only_lease(validating) | _ALWAYS_FALSE),
        _object(BINDING, validating, {"policyName": validating, "validationActions": ["Deny"]}),
        _object(MUTATING_POLICY, mutating, _only_lease(mutating) | _IMPOSSIBLE_PATCH),
        _object(MUTATING_BINDING, mutating, {"policyName": mutating}),
    ]
    try:
        for marker in markers:
            kube.create(marker)
        # A policy that refuses everything may answer in a marker's place. Mutating ones go first.
        mutators = [f"policy '{name_of(found)}'" for found in kube.list(MUTATING_POLICY)]
        validators = [f"{POLICY} '{name_of(found)}'" for found in kube.list(POLICY)]
        _await_refusal(kube, mutating, mutators)
        _await_refusal(kube, validating, [*mutators, *validators])
    finally:
        for marker in reversed(markers):
            kube.delete(marker["kind"], name_of(marker))
    cache.set_bookmark()


def await_priority_class(kube: Kube, wanted: Obj) -> None:
    """Admission reads classes from a cache, which may lack a new one, or hold its old value."""
    spec = {
        "priorityClassName": name_of(wanted),
        "priority": wanted.get("value", 0),  # refused unless it is the class's
        "preemptionPolicy": wanted.get("preemptionPolicy", "PreemptLowerPriority"),
        "containers": [{"name": "probe", "image": PAUSE_IMAGE}],
    }
    metadata = {"generateName": "schedlab-probe-"}
    probe = {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}

    def is_known() -> bool:
        refusal = refusal_of(kube, probe) or ""  # a quota or a policy may refuse it too
        return not any(sign in refusal for sign in _CLASS_NOT_HEARD_OF)

    poll(is_known, f"the API server to load the PriorityClass {name_of(wanted)}")


def _only_lease(name: str) -> Obj:
    """A marker refuses one Lease of its own name, so it harms nobody while it lingers."""
    rule = {
        "apiGroups": ["coordination.k8s.io"],
        "apiVersions": ["v1"],
        "operations": ["CREATE"],
        "resources": ["leases"],
        "resourceNames": [name],
    }
    return {"matchConstraints": {"resourceRules": [rule]}, "failurePolicy": "Fail"}


def _await_refusal(kube: Kube, lease: str, mentions: list[str]) -> None:
    def is_refused() -> bool:
        refusal = refusal_of(kube, _object("Lease", lease, {})) or ""
        return any(mention in refusal for mention in mentions)

    poll(is_refused, "the API server to load its admission policies")


def _object(kind: str, name: str, spec: Obj) -> Obj:
    version = RESOURCES[kind].api_version
    return {"apiVersion": version, "kind": kind, "metadata": {"name": name}, "spec": spec}
