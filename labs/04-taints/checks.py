import json
import uuid
from typing import NamedTuple

from lab_helpers.course.authoring import (
    Nodes,
    Obj,
    Review,
    is_tolerated,
    name_of,
    poll,
    refusal_of,
    requests_of,
    require,
)

GPU = "nvidia.com/gpu"
POOL = Nodes("the GPU pool", "pool=gpu", taints=["dedicated=gpu:NoSchedule"])
SPOT_TAINT = "example.com/spot=yes:NoSchedule"
POLICY_KINDS = ("ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding")


class Caller(NamedTuple):
    """A pod that knocks at the API server."""

    namespace: str
    tolerations: list[Obj]
    described: str
    manifest: str = "probe.yaml"


POOL_TAINT: Obj = {"key": "dedicated", "value": "gpu", "effect": "NoSchedule"}
_EVERYTHING: Obj = {"operator": "Exists"}
_SPOT: Obj = {"key": "example.com/spot", "operator": "Exists"}
UNWELCOME = [
    Caller("default", [POOL_TAINT], "tolerates `dedicated=gpu:NoSchedule`"),
    Caller("default", [_EVERYTHING], "has a toleration with `operator: Exists` and no key"),
    Caller("default", [_EVERYTHING | {"effect": "NoSchedule"}], "tolerates all NoSchedule taints"),
    Caller("default", [{"key": "dedicated", "operator": "Exists"}], "tolerates any `dedicated`"),
    Caller("default", [{"key": "dedicated", "value": "gpu"}], "tolerates `dedicated=gpu`"),
    Caller("default", [_SPOT, POOL_TAINT], "lists the pool's toleration second"),
    Caller("kube-public", [POOL_TAINT], "tolerates the pool's taint"),
    Caller("default", [POOL_TAINT], "asks for a GPU and tolerates the taint", "gpu-probe.yaml"),
    Caller("default", [POOL_TAINT], "a DaemonSet owns, with the toleration", "agent-probe.yaml"),
]
WELCOME = [
    Caller("default", [], "has only the tolerations that every pod is given"),
    Caller("default", [_SPOT], "tolerates only `example.com/spot`"),
    Caller("default", [_SPOT | {"key": "example.com/dedicated"}], "tolerates only a similar key"),
    Caller("ml", [POOL_TAINT], "tolerates the pool's taint"),
    Caller("kube-system", [_EVERYTHING], "tolerates everything (as the network plugin must)"),
]


def wrong_effect(review: Review) -> str:
    review.allow("renderer")
    renderer = review.workload("renderer")
    review.require_running(renderer)
    review.require_exactly(renderer, POOL)
    return "`renderer` tolerates the pool's taint, and runs there."


def inference(review: Review) -> str:
    review.allow("Deployment/inference")
    work = review.workload("inference")
    require(
        requests_of(work.template).get(GPU) == 1,
        f"each `inference` pod must ask for one `{GPU}`. A node's GPUs go only to pods that ask.",
    )
    review.require_requests(work, {GPU: 1})
    require(
        set(work.allowed_nodes) & set(review.nodes("pool", "gpu")),
        "the rules of `inference` allow neither node of the pool. "
        '`lab.why("inference")` names what keeps it out.',
    )
    require(
        "worker-a1" not in work.allowed_nodes,
        "the rules of `inference` also allow worker-a1, which has GPUs but is not in the pool. "
        "A toleration lets pods into the pool, but nothing sends them there.",
    )
    review.require_exactly(work, POOL)
    review.require_running(work, replicas=3)
    return "`inference` has three GPUs in the pool, and may use both of its nodes."


def idle_gpus(review: Review) -> str:
    new_nodes = ("worker-b2", "worker-c2")
    review.allow(labels={"pool": new_nodes}, taints=new_nodes)
    trainer, web = review.workload("trainer"), review.workload("web")
    for name in new_nodes:
        require(
            name in trainer.allowed_nodes,
            f'{name} is still closed to `trainer`. `lab.why("trainer")` says why.',
        )
        require(
            name not in web.allowed_nodes,
            f"{name} is open to `web`, and to any other pod. It needs the pool's taint.",
        )
    require(
        not set(web.nodes) & set(new_nodes),
        "a `web` pod still runs in the pool. NoSchedule stops only new pods.",
    )
    review.require_running(trainer)
    review.require_running(web)
    return "`trainer` runs on all three GPU nodes, and `web` stays out of them."


def side_door(review: Review) -> str:
    review.allow(*POLICY_KINDS, fields={"Namespace": ["labels"]})
    callers = [*UNWELCOME, *WELCOME]
    refusals = review.refusals(*(_pod_of(review, caller) for caller in callers))
    for caller, refusal in zip(callers, refusals, strict=True):
        who = f"a pod in `{caller.namespace}` that {caller.described}"
        if caller in WELCOME:
            require(not refusal, f"{who} is refused too: {refusal}")
        else:
            require(refusal, f"the API server admits {who}. That pod could enter the pool.")
    _require_controllers_guarded(review)
    _require_updates_guarded(review)
    _require_new_namespaces_guarded(review)
    for obj in (obj for kind in POLICY_KINDS for obj in review.cluster.kube.list(kind)):
        scope = obj["spec"].get("matchConstraints") or obj["spec"].get("matchResources", {})
        require(
            not scope.get("objectSelector"),
            f"`{name_of(obj)}` has an `objectSelector`. Anyone can avoid it with a label.",
        )
    return "Only in `ml` and `kube-system` can a pod get the pool's toleration, new or running."


def _require_controllers_guarded(review: Review) -> None:
    pod = json.dumps(_pod_of(review, UNWELCOME[0]))
    controller = "system:serviceaccount:kube-system:replicaset-controller"
    knock = review.kubectl(
        f"run admission-probe --image=none --overrides='{pod}' --dry-run=server "
        f"--as={controller} --as-group=system:masters --as-group=system:serviceaccounts:kube-system"
    )
    require(
        knock.returncode,
        "the ReplicaSet controller may create such a pod, so anyone's Deployment could enter the "
        "pool. Test the pod's namespace, and not who sends the request.",
    )


def _require_updates_guarded(review: Review) -> None:
    review.require_running(web := review.workload("web"))

    def is_admitted(toleration: Obj) -> bool:
        patch = json.dumps([{"op": "add", "path": "/spec/tolerations/-", "value": toleration}])
        command = f"patch pod {name_of(web.pods[0])} --dry-run=server --type=json -p '{patch}'"
        return review.kubectl(command).returncode == 0

    require(
        not is_admitted(POOL_TAINT) and not is_admitted(_EVERYTHING),
        "the pool's toleration can be added to a pod that exists. The policy has to cover UPDATE.",
    )
    require(is_admitted(_SPOT), "a running pod can't be given another taint's toleration.")


def _require_new_namespaces_guarded(review: Review) -> None:
    name = f"new-team-{uuid.uuid4().hex[:6]}"
    namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}
    review.apply(namespace)
    try:
        # Until then, every pod is refused.
        poll(lambda: bool(review.cluster.kube.get("ServiceAccount", "default", name)), name)
        refusal = refusal_of(review.cluster.kube, _pod_of(review, Caller(name, [POOL_TAINT], "")))
    finally:
        review.delete(namespace)
    require(
        refusal,
        "in a new namespace, a pod can tolerate the pool's taint. List the namespaces that the "
        "policy skips, and not those that it guards.",
    )


def _pod_of(review: Review, caller: Caller) -> Obj:
    pod = review.manifest(caller.manifest)
    pod["metadata"] |= {"name": "admission-probe", "namespace": caller.namespace}
    pod["spec"]["tolerations"] = caller.tolerations
    return pod


def free_gpus(review: Review) -> str:
    review.allow("thumbnails")
    thumbnails = review.workload("thumbnails")
    require(
        not is_tolerated(thumbnails.template, POOL_TAINT),
        "`thumbnails` still tolerates the pool's taint, but it does not belong in the pool.",
    )
    require(
        thumbnails.allowed_nodes,
        "no SSD node is open to `thumbnails` now. What was its toleration for?",
    )
    review.require_only(thumbnails, Nodes("the SSD nodes", "disk=ssd"))
    outside = Nodes("the SSD nodes outside the pool", "disk=ssd, pool!=gpu", taints=[SPOT_TAINT])
    review.require_any(thumbnails, outside)
    review.require_running(thumbnails)
    review.require_running(review.workload("trainer"))
    return "`thumbnails` tolerates only what it needs, and `trainer` is alone in the pool."
