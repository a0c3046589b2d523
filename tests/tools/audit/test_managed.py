"""`audit` finds nothing on a healthy managed cluster, and each fault that is then put into it."""

import json

import pytest

from lab_helpers import audit
from lab_helpers.manifests.dumps import read_dump
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.tools.audit.waiting import MOST_JUDGED
from tests.builders import claim_volume, container
from tests.managed.builder import ARCH, EVERY_TAINT, GPU, tolerating
from tests.managed.clusters import (
    AKS_SPOT,
    CLUSTERS,
    aks,
    eks,
    eks_auto_mode,
    gke,
    gke_autopilot,
    karpenter,
    openshift,
    own_machines,
)

HUGE = [container(cpu="9")]


def findings(dump):
    return list(audit(Snapshot(dump.objects)))


def only_finding(dump):
    (finding,) = findings(dump)
    return finding


@pytest.mark.parametrize("build", CLUSTERS)
def test_a_healthy_dump_gets_no_finding(build, tmp_path):
    path = tmp_path / "dump.json"
    path.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": build().objects}))
    assert list(audit(read_dump(str(path)))) == []


# The cluster, what breaks it, the one finding, and words that its fix must have.
FAULTS = {
    "one node lost its group's taint": (
        eks,
        lambda d: d.untaint("data-blue-0"),
        "pool-without-taint Node data-blue-0",
        "to the definition of the EKS pool `data-blue`",
    ),
    "a sister group was made without the taint": (
        eks,
        lambda d: d.untaint("data-green-0", "data-green-1", "data-green-2"),
        "pool-without-taint Node data-green-0",
        "`dedicated=data:NoSchedule` to the definition of the EKS pool `data-green`",
    ),
    "a GPU group has no taint": (
        eks,
        lambda d: d.untaint("gpu-a10-0", "gpu-a10-1"),
        "pool-without-taint Node gpu-a10-0",
        "`dedicated=gpu-a10:NoSchedule` to the definition of the EKS pool `gpu-a10`",
    ),
    "a taint was left on one node of an open group": (
        eks,
        lambda d: d.taint("spot-1", "dedicated=trial:NoSchedule"),
        "taint-without-label Node spot-1",
        "If somebody set it by hand, remove it",
    ),
    "a group has a misspelt label": (
        eks,
        lambda d: [d.label(f"spot-{n}", "role", "Worker") for n in range(3)],
        "rival-labels Node spot-0",
        "to the definitions of the EKS pools",
    ),
    "a pod is in a dedicated group": (
        eks,
        lambda d: d.move("mail-1", "data-green-1"),
        "stranger-in-pool Deployment shop/mail",
        "Restart it",
    ),
    "a workload tolerates every taint": (
        eks,
        lambda d: d.deployment("shop/cron", "gpu-a10", 1, tolerations=EVERY_TAINT),
        "stranger-in-pool Deployment shop/cron",
        "Name the key",
    ),
    "a selected label is gone": (
        eks,
        lambda d: d.label("legacy-0", "role", None),
        "misplaced-pod Deployment shop/api",
        "Change the rule, or the definition of the EKS pool `legacy`",
    ),
    "both DNS pods are on one node": (
        eks,
        lambda d: d.move("coredns-1", "apps-0"),
        "shared-node Deployment kube-system/coredns",
        "Spread it",
    ),
    "an application is in the system pool": (
        eks_auto_mode,
        lambda d: d.deployment("shop/cron", "system", 1),
        "misplaced-pod Deployment shop/cron",
        "the definition of the Karpenter pool `system`",
    ),
    "an agent misses the GPU pool": (
        eks_auto_mode,
        lambda d: d.daemon_set("ops/traces"),
        "daemonset-gap DaemonSet ops/traces",
        "Tolerate that taint's key",
    ),
    "a steady node lacks a network pod": (
        karpenter,
        lambda d: d.delete("aws-node-default-0"),
        "daemonset-gap DaemonSet kube-system/aws-node",
        "Make room",
    ),
    "consolidation packed the replicas": (
        karpenter,
        lambda d: d.move("cart-1", "default-0"),
        "shared-node Deployment shop/cart",
        "Spread it",
    ),
    "a startup taint outlived the start": (
        karpenter,
        lambda d: (
            d.label("default-3", "karpenter.sh/initialized", "true")
            or d.delete("ebs-csi-node")
            or d.delete("logs")
        ),
        "taint-without-label Node default-3",
        "the definition of the Karpenter pool `default`",
    ),
    "one GPU node lost GKE's taint": (
        gke,
        lambda d: d.untaint("l4-2"),
        "pool-without-taint Node l4-2",
        "GKE sets that taint from the definition of the GKE pool `l4`",
    ),
    "an agent misses the Arm pool": (
        gke,
        lambda d: d.daemon_set(
            "ops/traces",
            tolerations=tolerating(GPU, "cloud.google.com/gke-spot", "sandbox.gke.io/runtime"),
        ),
        "daemonset-gap DaemonSet ops/traces",
        f"If its image runs on arm64, tolerate that taint. If not, select its `{ARCH}`",
    ),
    "GKE's own agent is missing where it should run": (
        gke,
        lambda d: d.delete("fluentbit-gke-cheap-0"),
        "daemonset-gap DaemonSet kube-system/fluentbit-gke",
        "Make room there.",
    ),
    "two replicas are in one zone": (
        gke,
        lambda d: d.move("cart-1", "pool-1-3"),
        "shared-domain Deployment shop/cart",
        "Spread it",
    ),
    "a pod is on another team's nodes": (
        gke_autopilot,
        lambda d: d.move("cart-0", "gk3-nap-5e6f-0"),
        "stranger-in-pool Deployment shop/cart",
        "Restart it",
    ),
    "GKE's DNS pods share a node": (
        gke_autopilot,
        lambda d: d.move("kube-dns-1", "gk3-pool-2-0"),
        "shared-node Deployment kube-system/kube-dns",
        "Evict one of these pods",
    ),
    "a spot node lost its taint": (
        aks,
        lambda d: d.untaint("spot-0"),
        "pool-without-taint Node spot-0",
        "AKS sets that taint",
    ),
    "a pod that can't bear it is on a spot node": (
        aks,
        lambda d: d.deployment("shop/ledger", "spot", 1),
        "stranger-in-pool Deployment shop/ledger",
        "Restart it",
    ),
    "a pod selects a pool whose taint it does not tolerate": (
        aks,
        lambda d: d.deployment("shop/ledger", "spot", 1, nodeSelector={AKS_SPOT: "spot"}),
        "stranger-in-pool Deployment shop/ledger",
        "a restart would leave it Pending",
    ),
    "a standby pool is open": (
        aks,
        lambda d: d.pool("standby", 2, "Standard_D4s_v5"),
        "pool-without-taint Node standby-0",
        "`dedicated=standby:NoSchedule` to the definition of the AKS pool `standby`",
    ),
    "tainted nodes have no label": (
        openshift,
        lambda d: (
            d.label("spot-1", "machine.openshift.io/interruptible-instance", None)
            or d.label("spot-0", "machine.openshift.io/interruptible-instance", None)
        ),
        "taint-without-label Node spot-0",
        "in the definition from which OpenShift makes its nodes",
    ),
    "an application is on an infra node": (
        openshift,
        lambda d: d.move("cart-0", "infra-0"),
        "stranger-in-pool Deployment shop/cart",
        "Restart it",
    ),
    "both routers are on one node": (
        openshift,
        lambda d: d.move("router-1", "infra-0"),
        "shared-node Deployment openshift-ingress/router",
        "managed by OpenShift",
    ),
    "a zone is spelt in two ways": (
        own_machines,
        lambda d: d.label("control-0", "topology.kubernetes.io/zone", "North"),
        "rival-labels Node control-0",
        "add it to all of these nodes",
    ),
    "one of two pools that share a taint lost a label": (
        own_machines,
        lambda d: d.label("faster-2-1", "pool", None),
        "taint-without-label Node faster-2-1",
        "Add the label",
    ),
    "the second of those pools lost a taint": (
        own_machines,
        lambda d: d.untaint("faster-2-1"),
        "pool-without-taint Node faster-2-1",
        "then add the taint `tier=premium:NoSchedule`.",
    ),
}


@pytest.mark.parametrize(("build", "damage", "found", "fix"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_found_and_nothing_else(build, damage, found, fix):
    damage(dump := build())
    assert [f"{f.code} {f.object}" for f in findings(dump)] == [found]
    assert fix in only_finding(dump).fix


def test_a_daemon_set_that_waits_for_fargate_is_told_to_leave_it_out():
    dump = eks()
    dump.daemon_set("ops/traces", tolerations=EVERY_TAINT)
    for name in ("traces-fargate-0", "traces-fargate-1"):
        dump.move(name, None)
    (gap,) = (f for f in findings(dump) if f.code == "daemonset-gap")
    assert "fargate-0, fargate-1" in gap.message
    assert gap.fix == "Leave those nodes out with node affinity."


def test_nobody_is_told_just_to_taint_the_last_open_node():
    dump = aks()
    for name in ("user-0", "user-1"):
        dump.taint(name, "dedicated=shop:NoSchedule")
    (finding,) = (f for f in findings(dump) if f.code == "pool-without-taint")
    assert finding.fix.startswith("No other node is open to ordinary pods, so add some first.")


def test_spreading_is_said_not_to_move_a_pod_away_from_its_volume():
    dump = gke()
    dump.deployment("shop/db", "pool-1", 2, volumes=claim_volume("data"))
    dump.move("db-1", "pool-1-3")
    assert "comes back there" in only_finding(dump).fix


@pytest.mark.parametrize(
    ("build", "spec", "severity"),
    [
        (eks, {"containers": HUGE}, "warning"),
        (karpenter, {"containers": HUGE}, "warning"),
        (gke_autopilot, {"containers": HUGE}, "warning"),
        (aks, {"nodeSelector": {"kubernetes.azure.com/agentpool": "batch"}}, "warning"),
        (gke, {"nodeSelector": {"cloud.google.com/gke-accelerator": "nvidia-b200"}}, "warning"),
        (openshift, {"containers": HUGE}, "error"),
        (karpenter, {"nodeSelector": {"karpenter.sh/nodepool": "Default"}}, "error"),
    ],
)
def test_a_pod_is_not_called_stuck_where_a_node_may_come(build, spec, severity):
    dump = build()
    dump.deployment("shop/new", None, 1, **spec)
    finding = only_finding(dump)
    assert (finding.code, finding.severity) == ("unscheduled", severity)
    assert ("Nothing runs" in finding.consequence) == (severity == "error")


@pytest.mark.parametrize(
    ("build", "severity"), [(karpenter, "warning"), (aks, "warning"), (openshift, "error")]
)
def test_nor_are_the_pods_that_there_was_no_time_to_judge(build, severity):
    dump = build()
    for number in range(MOST_JUDGED + 1):
        dump.deployment(f"shop/new{number}", None, 1, containers=HUGE)
    (rest,) = (f for f in findings(dump) if "The scheduler last said" in f.message)
    assert rest.severity == severity


def test_the_nodes_that_were_not_judged_are_named():
    (note,) = audit(Snapshot(karpenter().objects)).notes
    assert "default-3, default-4" in note
