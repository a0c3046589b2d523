idle:
  scene: idle-nodes
  ask: Each worker has 974Mi for your pods. Its `cache` pod requests 800Mi, but uses almost nothing. A new pod, `api`, requests 256Mi. What happens?
  answer: c
  myth: {claim: The scheduler looks at how much memory is in use., predicts: a}
  options:
    a:
      says: "`api` runs beside a `cache` pod."
      why: The scheduler does not measure use. It sees the same numbers whether `cache` uses 1Mi or 800Mi.
    c:
      says: "`api` stays Pending, without a node."
      why: Each worker has 974 − 800 = 174Mi free. A request reserves its room, even if the program never uses it.
    b:
      says: "`api` replaces a `cache` pod."
      why: The scheduler does not remove a pod for being idle. It removes pods only for a pod with a higher priority (lab 11).

limits:
  scene: idle-nodes
  ask: Each worker still has 174Mi free. `bursty` requests 64Mi, with a limit of 4Gi. `capped` has no request, and a limit of 512Mi. Which of them run?
  answer: c
  myth: {claim: Limits never matter to scheduling., predicts: a}
  options:
    c:
      says: Only `bursty` runs.
      why: The scheduler ignores limits, so `bursty` needs only 64Mi. But the API server copied the limit of `capped` into its missing request, and 512Mi does not fit.
    a:
      says: Both pods run.
      why: Only requests count, but `capped` has a request now. If a container has a limit and no request, the API server copies the limit.
    d:
      says: Only `capped` runs.
      why: A limit may be larger than the whole node. And a container with only a limit gets a request of the same size.
    b:
      says: Neither pod runs.
      why: No filter reads a limit. The limits on a node may add up to many times its size.

largest-pod:
  scene: new-node
  ask: Like each worker, large-1 runs a system pod for the network, which requests 50Mi. What is the largest memory request that still fits there? (2Gi is 2048Mi.)
  answer: c
  options:
    a:
      says: 2048Mi
      why: That is the capacity, which is the whole machine. The scheduler starts from allocatable.
    d:
      says: 1998Mi
      why: That is the capacity minus 50Mi. The scheduler starts from allocatable, which is smaller.
    b:
      says: 1536Mi
      why: That is the allocatable. It is for all pods, so the requests of system pods come out of it too.
    c:
      says: 1486Mi
      why: The allocatable is 1536Mi, and the system pod takes 50Mi of it. Even 1Mi more does not fit.

admitted:
  scene: house-rules
  ask: Each worker has 974Mi free. The manifest of `feed` requests 640Mi for the app, and nothing for its second container, `logs`. What happens to the pod?
  answer: c
  myth: {claim: A pod can request much more than its manifest says., predicts: c}
  options:
    b:
      says: It is refused by the API server.
      why: Some admission rules do refuse a container that has no request. But this LimitRange fills in the request, with no warning.
    a:
      says: It runs on one of the workers.
      why: The scheduler never sees your manifest. It sees the pod after admission has changed it.
    c:
      says: It is created, and stays Pending.
      why: The pod requests 640Mi for the app, 128Mi for `logs`, and 256Mi for the proxy. That is 1024Mi in all.

init-and-sidecar:
  scene: new-node
  ask: "`orders` starts a sidecar of 128Mi, then an ordinary init container of 768Mi, and then its app of 256Mi. When the app is running, how much memory is reserved for the pod?"
  answer: c
  myth: {claim: An init container's request is freed when it finishes., predicts: a}
  options:
    d:
      says: 1152Mi
      why: That is the sum of all three. But `migrate` and the app never run at the same time, so they can share their room.
    c:
      says: 896Mi
      why: The pod needs the most while the sidecar and `migrate` run together, which is 128 + 768. That amount stays reserved.
    b:
      says: 768Mi
      why: That would be right if `migrate` ran alone. But the sidecar is first in the list, so it is already running.
    a:
      says: 384Mi
      why: That is what the sidecar and the app request. But the reserved amount does not shrink when an init container finishes.

dry-run:
  scene: quota
  ask: The namespace's quota is 768Mi. You raise the request of the Deployment `reports` to 896Mi, with `--dry-run=server`. What does the API server answer?
  answer: c
  myth: {claim: A server dry run tells you whether a Deployment fits the quota., predicts: a}
  options:
    a:
      says: It refuses the change, with an error.
      why: A memory quota is checked for pods. A Deployment is not a pod, and its dry run creates no pod.
    b:
      says: It accepts the change, with a warning.
      why: Some admission rules do warn about a pod template. But a quota does not look at templates.
    c:
      says: It accepts the change, with no warning.
      why: The quota is checked later, when a pod is created. By then, your command has already succeeded.

no-request:
  scene: full-node
  ask: All the allocatable memory of large-1 is requested. `exporter` has no requests and no limits. You scale it to 1. What happens to its pod?
  answer: a
  myth: {claim: A new pod can land on a node whose memory is 100% requested., predicts: a}
  options:
    a:
      says: It gets the node, and runs.
      why: The pod requests no memory, so the filter has no memory to check. The scheduler does not know what the program will use.
    b:
      says: It is created, and stays Pending.
      why: Even a request of 1Mi would wait. But this pod requests no memory, so it needs no free memory.
    c:
      says: It is refused by the API server.
      why: Requests are optional, unless a rule in the namespace demands them. This namespace has no such rule.

pod-count:
  scene: tiny-pods
  ask: large-1 allows 8 pods, and you have put nothing else there. `exporter` must run on large-1, and has no requests. You scale it to 8. How many of its pods run?
  answer: b
  options:
    b:
      says: Fewer than eight
      why: Each pod takes one place, even with no requests, and system pods take places too. The scheduler's message is `Too many pods`.
    a:
      says: All eight
      why: The number 8 is for all pods on the node. System pods, such as the one for the network, already have some of the places.

container-port:
  scene: local-disk
  ask: "`backup` loses its `hostPort`, but keeps `containerPort: 8873`. It still has three replicas and two nodes. How many of its pods run after the rollout?"
  answer: c
  options:
    a:
      says: One pod
      why: A port does not belong to the whole cluster. Each pod has its own address, with its own ports.
    b:
      says: Two pods
      why: Only a host port belongs to the node. Pods on one node can all have the same `containerPort`.
    c:
      says: Three pods
      why: Each pod has port 8873 at its own address. The pods do not compete for it, so two of them can share a node.

faster-disk:
  scene: local-disk
  ask: "`db` runs on store-1, where its volume is. You add `disk: ssd` to its nodeSelector, and only store-2 has that label. What happens to the new pod?"
  answer: c
  options:
    c:
      says: It stays Pending, and `db` is down.
      why: The nodeSelector allows only store-2, and the volume allows only store-1. With `Recreate`, the old pod is already gone.
    a:
      says: It runs on store-2, and the volume follows.
      why: A local volume is a disk in one machine. Kubernetes does not copy the data, and the claim keeps its volume.
    b:
      says: It runs on store-1, beside the volume.
      why: The volume's rule does not replace the nodeSelector. Both are filters, and a node must pass all filters.

surge:
  scene: full-pool
  ask: "`checkout` has one pod of 600Mi on each of its two nodes. Together, the nodes have 748Mi free. You start a rollout, with the same requests. How does it end?"
  answer: c
  options:
    a:
      says: It finishes, with two new pods running.
      why: The first new pod needs its own room, before any old pod goes. But the 748Mi is two pieces of 374Mi.
    c:
      says: It stops, with two old pods running.
      why: The new pod waits for room, and the old pods wait for the new pod. The service still works, so this is easy to miss.
    b:
      says: It stops, with one old pod running.
      why: By default, 25% of the replicas may be missing, rounded down. With two replicas, no old pod may go first.
