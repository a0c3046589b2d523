two-pairs:
  ask: "`cache` has four pods. Its nodeSelector has two labels, for an SSD and for zone-a. Where can the pods run?"
  answer: a
  options:
    b:
      says: On worker-a1, worker-a2 and worker-b1.
      why: Those nodes have one label or the other. But a nodeSelector means AND, and it has no OR. Lab 03 shows how to write OR.
    a:
      says: All four on worker-a1.
      why: A node must have every label in the nodeSelector. Only worker-a1 has an SSD and is in zone-a, and it has room for all four pods.
    d:
      says: One on worker-a1, and three wait.
      why: Replicas may share a node. The scheduler prefers to keep them apart, but that is not a rule. Here only one node passes the filters.
    c:
      says: On none of the nodes.
      why: worker-a1 has both labels, so it passes the filter. Replicas may share a node, so all four fit there.

label-removed:
  scene: running-db
  ask: You remove the `disk` label from both SSD nodes. Then you scale `db` from 2 pods to 3. What happens?
  answer: b
  options:
    b:
      says: The old pods stay, and the new one waits.
      why: The scheduler reads the selector when it places a pod. So a missing label can stay hidden for days, until a new pod is needed.
    a:
      says: The old pods stop, and all three wait.
      why: Removing a label does not stop a Deployment's running pods. The scheduler reads the selector only when it places a pod.
    c:
      says: The old pods stay, and the new one runs.
      why: It does not matter where the old pods were allowed to go. The new pod needs a node that has the label now.

pinned-to-cordoned:
  ask: "worker-c1 is cordoned. You create a pod with `nodeName: worker-c1`. What happens to it?"
  answer: a
  myth:
    claim: A new pod can start on a cordoned node.
    predicts: a
  options:
    b:
      says: It waits until the node opens.
      why: That would happen with a nodeSelector for the same node. With `nodeName`, the scheduler is never asked.
    c:
      says: The kubelet refuses to start it.
      why: A cordon is a rule for the scheduler. The kubelet does not refuse a pod because of it.
    a:
      says: It runs on the cordoned node.
      why: A cordon is a rule for the scheduler. This pod already has a node, so the scheduler never tries to place it.

pinned-too-big:
  ask: "`giant` requests 4 CPUs. Its `nodeName` is worker-c2, which has 1 CPU. What state does it reach?"
  answer: c
  myth:
    claim: "`nodeName` skips every check."
    predicts: a
  options:
    c:
      says: Failed, almost at once.
      why: The kubelet checks that the requests fit, and refuses the pod. A Failed pod has ended, and it is not tried again.
    a:
      says: Running, with less CPU.
      why: The pod skips the scheduler, but the kubelet has checks of its own. One of them adds up the requests.
    b:
      says: Pending, until there is room.
      why: Pods wait for room in the scheduler's queue, and this pod was never in it. The kubelet accepts or refuses a pod at once.

beta-label:
  ask: "`beta.kubernetes.io/os` was deprecated in Kubernetes 1.14, in 2019. A pod selects it today. What happens?"
  answer: c
  options:
    a:
      says: The API server refuses the pod.
      why: The API server does not check that a selector's labels exist. It only warns about a few old labels that it knows.
    c:
      says: The pod starts on a worker.
      why: Deprecated does not mean removed. The nodes still have this label, so you only get a warning. Problems begin when new nodes arrive without an old label.
    b:
      says: The pod waits for a node.
      why: The nodes still have this label. Some other deprecated labels are set by a cloud provider, and new nodes may not have those.

client-dry-run:
  ask: The file says `nodeselector`, with a small s. Which dry runs refuse it?
  answer: b
  myth:
    claim: A client dry run finds misspelt fields.
    predicts: a
  options:
    a:
      says: Both of the dry runs.
      why: kubectl lets the API server check the names of fields. A client dry run never sends the manifest there.
    c:
      says: Neither of the dry runs.
      why: By default, kubectl asks the API server to refuse unknown fields. They are ignored if you add `--validate=false`.
    b:
      says: Only the server dry run.
      why: The API server checks a dry run in the same way as a real request. So use `--dry-run=server` in your automatic tests.
