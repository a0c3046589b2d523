"""Random clusters and pods. Few names and small numbers, so that rules collide often."""

import random

from lab_helpers.model.objects import HOSTNAME, ZONE
from lab_helpers.model.selectors import PREFERRED, REQUIRED

SUBJECTS = 20
RACK = "example.com/rack"
GPU = "example.com/gpu"
ZONES = ["a", "b", "c"]
APPS = ["web", "db"]
NAMESPACES = {"default": {}, "red": {"tier": "prod"}, "blue": {"tier": "test"}}
NODE_LABELS = {ZONE: ZONES, RACK: ["r1", "r2", ""], "disk": ["ssd", "SSD"], "gen": ["3", "5", "x"]}
EFFECTS = ["NoSchedule", "NoExecute", "PreferNoSchedule"]
NO_PROVISIONER = "kubernetes.io/no-provisioner"
GROUPS = {
    "StorageClass": "storage.k8s.io/v1",
    "PriorityClass": "scheduling.k8s.io/v1",
    "RuntimeClass": "node.k8s.io/v1",
}


def manifest(kind, name, metadata=None, **fields):
    metadata = {"name": name, **(metadata or {})}
    return {"apiVersion": GROUPS.get(kind, "v1"), "kind": kind, "metadata": metadata, **fields}


def _storage_class(name, provisioner, mode="WaitForFirstConsumer", **fields):
    return manifest("StorageClass", name, provisioner=provisioner, volumeBindingMode=mode, **fields)


# What all worlds share. No pod preempts, so judging one never changes the world for the next.
FIXTURES = [
    *(manifest("Namespace", name, {"labels": labels}) for name, labels in NAMESPACES.items()),
    manifest("PriorityClass", "low", value=0, preemptionPolicy="Never"),
    manifest("PriorityClass", "high", value=10, preemptionPolicy="Never"),
    manifest("RuntimeClass", "vm", handler="vm", overhead={"podFixed": {"cpu": "250m"}}),
    _storage_class("local", NO_PROVISIONER),
    _storage_class("eager", NO_PROVISIONER, "Immediate"),
    _storage_class("anywhere", "disk.example.com"),
    _storage_class(
        "zoned",
        "disk.example.com",
        allowedTopologies=[{"matchLabelExpressions": [{"key": ZONE, "values": ["a", "b"]}]}],
    ),
]


class World:
    """`objects` are manifests, with the status and deletionTimestamp that they should be given."""

    def __init__(self, seed):
        self._random = random.Random(seed)
        self._names = [f"n{index}" for index in range(self._random.randint(2, 7))]
        # In most worlds one family of rules stands out, or the early filters would hide it.
        self._theme = ("mixed", "volumes", "spread", "affinity", "room")[seed % 5]
        self._claims = []
        self.objects = [self._node(name) for name in self._names]
        self.objects += [self._volume(f"free-{index}", "local") for index in self._upto(5)]
        for index in range(6):
            self._add_claim(f"claim-{index}")
        self.objects += [self._placed(f"placed-{i}") for i in self._upto(4 * len(self._names))]
        self.objects += [self._nominee(f"nominee-{index}") for index in self._upto(2)]
        self.subjects = [self._subject(f"subject-{index}") for index in range(SUBJECTS)]
        self.objects += self.subjects

    def _chance(self, probability):
        return self._random.random() < probability

    def _rate(self, theme, usual):
        if self._theme == "mixed":
            return usual
        return min(0.9, usual * 2.5) if self._theme == theme else usual / 2.5

    def _pick(self, *choices):
        return self._random.choice(choices)

    def _some(self, choices, most=2):
        return self._random.sample(choices, self._random.randint(1, min(most, len(choices))))

    def _upto(self, most):
        return range(self._random.randint(0, most))

    def _maybe(self, probability, **makers):
        return {key: make() for key, make in makers.items() if self._chance(probability)}

    def _node(self, name):
        labels = {k: self._pick(*v) for k, v in NODE_LABELS.items() if self._chance(0.85)}
        labels |= {HOSTNAME: name} if self._chance(0.95) else {}
        room = {
            "cpu": self._pick("1", "2", "3500m", "4"),
            "memory": self._pick("1Gi", "2G", "4Gi"),
            "pods": self._pick("3", "110", "110", "110", "110", "110"),
            "ephemeral-storage": self._pick("1Gi", "10G"),
        }
        room |= {GPU: self._pick("1", "2"), "hugepages-2Mi": "4Mi"} if self._chance(0.5) else {}
        taints = [
            {"key": key, "value": self._pick("", "x", "y"), "effect": self._pick(*EFFECTS)}
            for key in ("team", "spot")
            if self._chance(0.15)
        ]
        spec = {"taints": taints, "unschedulable": self._chance(0.08)}
        status = {"allocatable": room, "capacity": room}
        return manifest("Node", name, {"labels": labels}, spec=spec, status=status)

    def _node_term(self):
        if self._chance(0.04):
            return {}
        term = {}
        if self._chance(0.35):
            term["matchFields"] = [
                {"key": "metadata.name", "operator": self._pick("In", "In", "NotIn"), "values": [n]}
                for n in self._some([*self._names, "gone"])
            ]
        if not term or self._chance(0.4):
            keys = self._some(list(NODE_LABELS))
            term["matchExpressions"] = [self._expression(k, NODE_LABELS[k]) for k in keys]
        return term

    def _expression(self, key, values):
        if key == "gen" and self._chance(0.7):
            bound = self._pick("3", "4", "5", "04", "four")
            return {"key": key, "operator": self._pick("Gt", "Lt"), "values": [bound]}
        operator = self._pick("In", "In", "NotIn", "NotIn", "Exists", "DoesNotExist")
        some = {"values": self._some(values)} if "In" in operator else {}
        return {"key": key, "operator": operator, **some}

    def _node_selector(self):
        return {"nodeSelectorTerms": [self._node_term() for _ in range(self._pick(1, 1, 2))]}

    def _volume(self, name, storage_class):
        spec = {
            "capacity": {"storage": self._pick("1Gi", "2Gi", "5Gi", "5Gi")},
            "accessModes": self._pick(["ReadWriteOnce"], ["ReadWriteOnce", "ReadWriteMany"]),
            "storageClassName": storage_class,
            "csi": {"driver": "disk.example.com", "volumeHandle": name},
            **self._maybe(0.6, nodeAffinity=lambda: {"required": self._node_selector()}),
            **self._maybe(0.1, volumeMode=lambda: "Block"),
        }
        if storage_class == "local":
            # Sizes differ, or which of two equal volumes a claim takes would be left to chance.
            spec["capacity"]["storage"] = f"{self._pick(1, 2, 5, 5) * 1024 + int(name[-1])}Mi"
            if self._chance(0.15):
                spec["claimRef"] = {"namespace": "default", "name": f"claim-{name[-1]}"}
        labels = self._maybe(0.5, fast=lambda: "yes")
        if self._chance(0.4):
            key = self._pick(ZONE, ZONE, "failure-domain.beta.kubernetes.io/zone")
            labels[key] = "__".join(self._some(ZONES))
        status = {"phase": self._pick("Available", "Available", "Available", "Released")}
        return manifest("PersistentVolume", name, {"labels": labels}, spec=spec, status=status)

    def _add_claim(self, name):
        state = self._pick(
            *["bound"] * 14, *["waiting"] * 12, "eager", "lost", "no volume", "named"
        )
        mode = self._pick(
            "ReadWriteOnce", "ReadWriteMany", *["ReadWriteOncePod"] * (state == "bound")
        )
        size = {"storage": f"{self._pick(1, 2, 4) * 1024 - int(name[-1])}Mi"}
        spec = {"accessModes": [mode], "resources": {"requests": size}}
        metadata, status = {"namespace": "default"}, {"phase": "Pending"}
        if state == "waiting":
            spec["storageClassName"] = self._pick("local", "local", "local", "anywhere", "zoned")
            spec |= self._maybe(0.2, selector=lambda: {"matchLabels": {"fast": "yes"}})
            if self._chance(0.1):
                chosen = self._pick(*self._names)
                metadata["annotations"] = {"volume.kubernetes.io/selected-node": chosen}
        elif state == "eager":
            spec["storageClassName"] = self._pick("eager", "", "gone")
        else:
            spec["volumeName"] = f"{name}-volume"
            if state != "named":
                metadata["annotations"] = {"pv.kubernetes.io/bind-completed": "yes"}
                status = {"phase": "Lost" if state == "lost" else "Bound"}
            if state != "no volume":
                self.objects.append(self._volume(spec["volumeName"], "eager"))
        self._claims.append(name)
        self.objects.append(
            manifest("PersistentVolumeClaim", name, metadata, spec=spec, status=status)
        )

    def _resources(self):
        amounts = self._maybe(
            self._rate("room", 0.25),
            cpu=lambda: self._pick("0", "250m", "0.5", "1", "1500m"),
            memory=lambda: self._pick("256Mi", "500M", "1Gi", "1e9"),
        )
        amounts |= {"ephemeral-storage": self._pick("600Mi", "2Gi")} if self._chance(0.08) else {}
        if self._chance(0.06):
            return {"limits": amounts | {GPU: self._pick("1", "2")}}
        if "cpu" in amounts and self._chance(0.08):
            return {"limits": amounts | {"hugepages-2Mi": self._pick("2Mi", "4Mi")}}
        return {self._pick("requests", "requests", "limits"): amounts}

    def _container(self, name, port, on_host_network):
        container = {"name": name, "image": "pause", "resources": self._resources()}
        if self._chance(0.25):
            entry = {"containerPort": port} | ({} if on_host_network else {"hostPort": port})
            entry |= self._maybe(
                0.25,
                protocol=lambda: "UDP",
                hostIP=lambda: self._pick("127.0.0.1", "127.0.0.2", "0.0.0.0"),
            )
            container["ports"] = [entry]
        return container

    def _label_selector(self, term):
        """Adds the selector, and the keys that refine it, to a term or a constraint."""
        if self._chance(0.04):
            return term
        term["labelSelector"] = self._pick(
            *[{"matchLabels": {"app": self._pick(*APPS)}}] * 5,
            *[{"matchExpressions": [self._expression("app", APPS)]}] * 3,
            {},
        )
        if self._chance(0.25):
            is_spread = "maxSkew" in term
            term["matchLabelKeys" if is_spread or self._chance(0.5) else "mismatchLabelKeys"] = [
                "rev"
            ]
        return term

    def _pod_term(self):
        term = {"topologyKey": self._pick(HOSTNAME, HOSTNAME, ZONE, RACK)}
        term |= self._maybe(
            0.2,
            namespaces=lambda: self._some(list(NAMESPACES)),
            namespaceSelector=lambda: self._pick(
                {}, {"matchExpressions": [self._expression("tier", ["prod", "test"])]}
            ),
        )
        return self._label_selector(term)

    def _pod_affinity(self):
        if self._chance(0.1):
            return {PREFERRED: [{"weight": 1, "podAffinityTerm": self._pod_term()}]}
        return {REQUIRED: [self._pod_term() for _ in range(self._pick(1, 1, 1, 2))]}

    def _constraint(self, key):
        constraint = {"topologyKey": key, "maxSkew": self._pick(1, 1, 1, 2)}
        if self._chance(0.1):
            return self._label_selector(constraint | {"whenUnsatisfiable": "ScheduleAnyway"})
        constraint |= self._maybe(
            0.3,
            minDomains=lambda: self._pick(2, 3, 5),
            nodeAffinityPolicy=lambda: self._pick("Honor", "Ignore"),
            nodeTaintsPolicy=lambda: self._pick("Honor", "Ignore"),
        )
        return self._label_selector(constraint | {"whenUnsatisfiable": "DoNotSchedule"})

    def _toleration(self):
        key = self._pick("team", "team", "spot", "spot", "node.kubernetes.io/unschedulable", "")
        match = {"operator": "Exists"}
        if key and self._chance(0.5):
            match = {"value": self._pick("", "x", "y")} | self._maybe(0.5, operator=lambda: "Equal")
        return {"key": key, **match, **self._maybe(0.5, effect=lambda: self._pick(*EFFECTS))}

    def _volumes(self):
        if self._chance(0.4):
            read_only = {"readOnly": self._chance(0.4)}
            source = self._pick(
                {"gcePersistentDisk": {"pdName": "d", **read_only}},
                {"awsElasticBlockStore": {"volumeID": "vol-1", **read_only}},
                {"iscsi": {"targetPortal": "t", "iqn": "iqn.2001-04.com.example:a", **read_only}},
                {"rbd": {"monitors": self._some(["m1", "m2"]), "image": "i", **read_only}},
            )
            return [{"name": "disk", **source}]
        if self._chance(0.03):
            spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1"}}}
            return [{"name": "scratch", "ephemeral": {"volumeClaimTemplate": {"spec": spec}}}]
        claims = self._some(self._claims) + ["gone"] * self._chance(0.03)
        return [{"name": name, "persistentVolumeClaim": {"claimName": name}} for name in claims]

    def _pod(self, name):
        on_host = self._chance(0.1)
        containers = [self._container(f"c{i}", 80 + i, on_host) for i in range(self._pick(1, 1, 2))]
        spec = {"containers": containers, "hostNetwork": on_host, "priorityClassName": "low"}
        if self._chance(0.25):
            spec["initContainers"] = [
                self._container(f"i{index}", 82 + index, on_host)
                | self._maybe(0.5, restartPolicy=lambda: "Always")
                for index in range(self._pick(1, 2, 3))
            ]
        if self._chance(0.08):
            # The pod's own figures may not be below the sum of its containers'.
            for container in containers + spec.get("initContainers", []):
                container["resources"] = self._pick({}, {"requests": {"cpu": "100m"}})
            amounts = {"cpu": self._pick("1", "2"), "memory": self._pick("512Mi", "2Gi")}
            spec["resources"] = {self._pick("requests", "limits"): amounts}
        spec |= self._maybe(0.1, runtimeClassName=lambda: "vm")
        spec["affinity"] = self._maybe(
            self._rate("affinity", 0.2), podAntiAffinity=self._pod_affinity
        )
        namespace = self._pick("default", "default", "default", "default", "red", "blue")
        if namespace == "default":
            spec |= self._maybe(self._rate("volumes", 0.35), volumes=self._volumes)
        labels = self._maybe(0.9, app=lambda: self._pick(*APPS), rev=lambda: self._pick("1", "2"))
        metadata = {"namespace": namespace, "labels": labels}
        return manifest("Pod", name, metadata, spec=spec)

    def _placed(self, name):
        pod = self._pod(name)
        pod["spec"]["nodeName"] = self._pick(*self._names * 8, "gone")
        pod["status"] = {"phase": self._pick(*["Running"] * 8, "Pending", "Failed", "Succeeded")}
        if self._chance(0.15):
            self._resize(pod)
        if pod["status"]["phase"] == "Running" and self._chance(0.15):
            pod["metadata"]["deletionTimestamp"] = "2030-01-01T00:00:00Z"
        return pod

    def _resize(self, pod):
        def state(container):
            cpu = self._maybe(0.8, cpu=lambda: self._pick("100m", "1", "2"))
            held = self._maybe(0.8, resources=lambda: {"requests": cpu})
            allocated = self._maybe(0.4, allocatedResources=lambda: {"cpu": "1500m"})
            return {"name": container["name"], **held, **allocated}

        spec, status = pod["spec"], pod["status"]
        status["containerStatuses"] = list(map(state, spec["containers"]))
        status["initContainerStatuses"] = list(map(state, spec.get("initContainers", [])))
        if self._chance(0.5):
            reason = self._pick("Infeasible", "Deferred")
            status["conditions"] = [
                {"type": "PodResizePending", "status": "True", "reason": reason}
            ]

    def _nominee(self, name):
        pod = self._pod(name)
        pod["spec"]["priorityClassName"] = self._pick("low", "high")
        pod["status"] = {"nominatedNodeName": self._pick(*self._names)}
        return pod

    def _subject(self, name):
        pod = self._pod(name)
        spec = pod["spec"]
        spec["priorityClassName"] = self._pick("low", "low", "high")
        spec["tolerations"] = [self._toleration() for _ in self._upto(3)]
        spec["affinity"] |= self._maybe(0.2, nodeAffinity=lambda: {REQUIRED: self._node_selector()})
        spec["affinity"] |= self._maybe(self._rate("affinity", 0.2), podAffinity=self._pod_affinity)
        if self._chance(0.1):
            keys = self._some(list(NODE_LABELS))
            spec["nodeSelector"] = {key: self._pick(*NODE_LABELS[key]) for key in keys}
        if self._chance(self._rate("spread", 0.4)):
            keys = self._some([HOSTNAME, ZONE, RACK])
            spec["topologySpreadConstraints"] = list(map(self._constraint, keys))
        if self._chance(0.01):
            spec["schedulingGates"] = [{"name": "example.com/wait"}]
        return pod
