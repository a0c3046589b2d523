"""What a workload may need: how it is set up, the page's line, and the check that holds to it."""

import json
from abc import ABC, abstractmethod

from lab_helpers.course.authoring import (
    HOSTNAME,
    ZONE,
    Obj,
    Review,
    Snapshot,
    Workload,
    host_ports_of,
    is_tolerated,
    labels_of,
    requests_of,
    require,
    taints_of,
)

from .objects import claim, container, label_term, manifest, pod_labels, pod_rule
from .world import World, zone_of

SIDECAR = "log-shipper"
SIDECAR_MEMORY = 32
CATALOG = "catalog"
SYNCED = ("example.com/catalog", "synced")
TIER, TIER_VALUE = "tier-one", 1000
SETTINGS = {"LOG_LEVEL": "info", "TIMEOUT": "5s"}
_CATALOG_PATH = "/var/lib/catalog"


class Need(ABC):
    def __init__(self, world: World) -> None:
        self.world = world

    @abstractmethod
    def provide(self) -> None: ...

    @abstractmethod
    def line(self) -> str: ...

    @abstractmethod
    def require(self, review: Review, work: Workload) -> None: ...


def container_named(work: Workload, name: str) -> Obj:
    containers = work.spec["containers"] + work.spec.get("initContainers", [])
    found: list[Obj] = [each for each in containers if each["name"] == name]
    require(found, f"`{work.name}` has lost its container `{name}`.")
    return found[0]


def requests_in(one: Obj) -> dict[str, int]:
    return requests_of({"spec": {"containers": [one]}})


def _require_any_release(work: Workload) -> None:
    """A release changes the label on the pods, and nothing else."""
    spec = work.obj["spec"]["template"]["spec"]
    rules = [spec.get("affinity"), spec.get("topologySpreadConstraints")]
    release = labels_of(work.template).get("release")
    require(
        f'"{release}"' not in json.dumps(rules),
        f"a rule of `{work.name}` selects `release={release}`, so it won't hold for the next one.",
    )


class Hosts(Need):
    def provide(self) -> None:
        self.world.affinity["podAntiAffinity"] = pod_rule(HOSTNAME, {"app": self.world.name})

    def line(self) -> str:
        return "Its rules never let two replicas share a node, even during a rollout."

    def require(self, review: Review, work: Workload) -> None:
        review.require_apart(work, "node")


class Zones(Need):
    def provide(self) -> None:
        self.world.spec["topologySpreadConstraints"] = [
            {
                "topologyKey": ZONE,
                "maxSkew": 1,
                "minDomains": 3,
                "whenUnsatisfiable": "DoNotSchedule",
                "labelSelector": {"matchLabels": {"app": self.world.name}},
                "matchLabelKeys": ["pod-template-hash"],
            }
        ]

    def line(self) -> str:
        return "Its rules keep one replica of a release in each zone. A node's name shows its zone."

    def require(self, review: Review, work: Workload) -> None:
        review.require_apart(work, "zone", old_pods=False)
        _require_any_release(work)


class Reserved(Need):
    def provide(self) -> None:
        for taints in self.world.taints.values():
            taints.append(self.world.reservation)
        toleration = {"key": "dedicated", "value": self.world.pool, "effect": "NoSchedule"}
        self.world.spec["tolerations"] = [toleration]

    def line(self) -> str:
        return "The pool is reserved: a pod with no toleration can't land on any of its nodes."

    def require(self, review: Review, work: Workload) -> None:
        for name in self.world.members:
            taints = taints_of(review.snapshot.get("Node", name) or {})
            require(
                any(
                    t["effect"] != "PreferNoSchedule" and is_tolerated(work.template, t)
                    for t in taints
                ),
                f"{name} is no longer reserved. Any pod may land there now.",
            )


class Port(Need):
    def provide(self) -> None:
        self.world.container["ports"] = [{"containerPort": 8080, "hostPort": self.world.port}]

    def line(self) -> str:
        return f"It receives traffic on the host port {self.world.port} (TCP) of each node."

    def require(self, review: Review, work: Workload) -> None:
        wanted = f"{self.world.port}/TCP"
        require(
            wanted in map(str, host_ports_of(work.template)),
            f"`{work.name}` no longer has the host port {wanted}, where its traffic arrives.",
        )


class Catalog(Need):
    def provide(self) -> None:
        volume = {
            "capacity": {"storage": "1Gi"},
            "accessModes": ["ReadOnlyMany"],
            "storageClassName": "node-copy",
            "hostPath": {"path": _CATALOG_PATH, "type": "DirectoryOrCreate"},
            "nodeAffinity": {"required": {"nodeSelectorTerms": [label_term(*SYNCED)]}},
        }
        note = f"Every node of the {self.world.pool} pool has a full copy, even a rebuilt node."
        self.world.supports += [
            manifest("PersistentVolume", "catalog-data", note, spec=volume),
            claim(CATALOG, storageClassName="node-copy", volumeName="catalog-data"),
        ]
        for node in self.world.members:
            self.world.labels[node].update([SYNCED])
        source = {"claimName": CATALOG, "readOnly": True}
        self.world.spec["volumes"] = [{"name": CATALOG, "persistentVolumeClaim": source}]
        self.world.container["volumeMounts"] = [{"name": CATALOG, "mountPath": "/catalog"}]

    def line(self) -> str:
        return "It mounts the data of the PersistentVolume `catalog-data`, through a claim."

    def require(self, review: Review, work: Workload) -> None:
        mounts = container_named(work, work.name).get("volumeMounts", [])
        mounted = (
            v for v in work.spec.get("volumes", []) if v["name"] in [m["name"] for m in mounts]
        )
        require(
            _CATALOG_PATH in (_path_of(review.snapshot, volume) for volume in mounted),
            f"`{work.name}` no longer mounts a claim on the data of `catalog-data`.",
        )


def _path_of(snapshot: Snapshot, volume: Obj) -> str | None:
    claim_name = volume.get("persistentVolumeClaim", {}).get("claimName", "")
    found = snapshot.get("PersistentVolumeClaim", claim_name)
    bound = found and snapshot.get("PersistentVolume", found["spec"].get("volumeName", ""))
    source = bound and (bound["spec"].get("hostPath") or bound["spec"].get("local"))
    return source["path"] if source else None


def cache_in(node: str) -> str:
    """The name of the cache in this node's zone."""
    return f"cache-{zone_of(node)[-1]}"


class Cache(Need):
    def provide(self) -> None:
        for node in self.world.others:
            note = "This zone's cache. It must run, but you may scale it up or change its labels."
            cache = self.world.add_neighbour(
                cache_in(node), node, note=note, may_change=("replicas", "labels")
            )
            pod_labels(cache)["role"] = "cache"
        self.world.affinity["podAffinity"] = pod_rule(ZONE, {"role": "cache"})

    def line(self) -> str:
        return "Its rules let a replica start only in a zone that has a running cache pod."

    def require(self, review: Review, work: Workload) -> None:
        for node in self.world.members:
            cache = review.workload(cache_in(node))
            rest = Snapshot(obj for obj in review.snapshot.objects() if obj not in cache.all_pods)
            require(
                node not in Workload(rest, work.obj).open_nodes([]),
                f"the rules of `{work.name}` now let it start in a zone that has no cache.",
            )


class Sidecar(Need):
    def provide(self) -> None:
        self.world.spec["containers"].append(container(SIDECAR, {"memory": f"{SIDECAR_MEMORY}Mi"}))

    def line(self) -> str:
        return f"Each pod also runs `{SIDECAR}`, which needs a request of {SIDECAR_MEMORY}Mi."

    def require(self, review: Review, work: Workload) -> None:
        shipper = container_named(work, SIDECAR)
        require(
            shipper in work.spec["containers"] or shipper.get("restartPolicy") == "Always",
            f"`{SIDECAR}` is an init container now, and it has to run as long as the pod does.",
        )
        require(
            requests_in(shipper).get("memory", 0) >= SIDECAR_MEMORY * 2**20,
            f"`{SIDECAR}` requests less than the {SIDECAR_MEMORY}Mi that it needs.",
        )


class Priority(Need):
    def provide(self) -> None:
        fields = {"value": TIER_VALUE, "preemptionPolicy": "Never"}
        self.world.supports.append(
            manifest("PriorityClass", TIER, "", "scheduling.k8s.io/v1") | fields
        )
        self.world.spec["priorityClassName"] = TIER

    def line(self) -> str:
        return f"Its pods have a priority of at least {TIER_VALUE}."

    def require(self, review: Review, work: Workload) -> None:
        require(
            work.spec["priority"] >= TIER_VALUE,
            f"a new pod of `{work.name}` has priority {work.spec['priority']}, not {TIER_VALUE}.",
        )


class Settings(Need):
    def provide(self) -> None:
        name = f"{self.world.name}-settings"
        self.world.supports.append(manifest("ConfigMap", name, data=SETTINGS))
        self.world.container["envFrom"] = [{"configMapRef": {"name": name}}]

    def line(self) -> str:
        return f"It takes {' and '.join(f'`{key}`' for key in SETTINGS)} from a ConfigMap."

    def require(self, review: Review, work: Workload) -> None:
        def keys_of(reference: Obj | None) -> set[str]:
            found = reference and review.cluster.kube.get("ConfigMap", reference["name"])
            return set((found or {}).get("data", {}))

        main, given = container_named(work, work.name), set()
        for source in main.get("envFrom", []):
            given |= {source.get("prefix", "") + key for key in keys_of(source.get("configMapRef"))}
        for variable in main.get("env", []):
            reference = variable.get("valueFrom", {}).get("configMapKeyRef")
            if reference and reference["key"] in keys_of(reference):
                given.add(variable["name"])
            else:
                given.discard(variable["name"])  # `env` overrules `envFrom`
        for key in SETTINGS:
            require(key in given, f"`{work.name}` no longer gets `{key}` from a ConfigMap.")


NEEDS: dict[str, type[Need]] = {
    "hosts": Hosts,
    "zones": Zones,
    "reserved": Reserved,
    "port": Port,
    "catalog": Catalog,
    "cache": Cache,
    "sidecar": Sidecar,
    "priority": Priority,
    "settings": Settings,
}


def needs_of(world: World) -> list[Need]:
    return [need(world) for name, need in NEEDS.items() if name in world.needs]
