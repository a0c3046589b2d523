label-alone:
  scene: labels-only
  ask: Every pool has its label, but no pool has a taint. `reports` has no nodeSelector and no tolerations. What happens to its two pods?
  answer: c
  myth: {claim: A pool's label keeps other workloads out., predicts: b}
  options:
    b:
      says: They run, outside the data pool.
      why: A label lets a pod ask for a node. It does not stop a pod that asks for nothing.
    c:
      says: They run, inside the data pool.
      why: Nothing keeps them out. The biggest nodes would have the largest share of their room left, so those nodes get the best scores.
    a:
      says: They wait until they select a pool.
      why: Kubernetes does not know what a pool is. A pod with no nodeSelector accepts any labels.

no-toleration:
  scene: labels-only
  ask: The three data nodes are now tainted. `logs` is a DaemonSet with no tolerations. What does it create for those three nodes?
  answer: c
  myth: {claim: A DaemonSet that lacks a toleration shows Pending pods., predicts: a}
  options:
    a:
      says: Three pods that stay Pending.
      why: A Deployment creates its pods without looking at the nodes. A DaemonSet reads each node's taints first.
    b:
      says: Three pods that run normally.
      why: DaemonSet pods get tolerations for some of Kubernetes' own taints. They get none for a taint that you invented.
    c:
      says: No pods for those nodes.
      why: A DaemonSet skips a node with a NoSchedule taint that it does not tolerate. It looks healthy, but nobody collects the data pool's logs.

early-toleration:
  scene: no-data-pool
  ask: You add a toleration to the pod template of `search`. No node has the matching taint yet. What happens to the three pods?
  answer: a
  options:
    a:
      says: New pods replace them, and run normally.
      why: Every change to the pod template starts a rollout. A toleration only gives permission, so the new pods do not need the taint.
    b:
      says: New pods are created, and stay Pending.
      why: A nodeSelector needs a matching node. A toleration does not.
    c:
      says: The same pods continue, without a restart.
      why: A Deployment does not edit its pods when the template changes. It replaces them, even for a small change.

undo-label:
  scene: no-data-pool
  ask: The Deployment `search` and the DaemonSet `disk-check` both select `pool=data`. You remove that label from node-05. Which of their pods on that node are deleted?
  answer: b
  myth: {claim: Removing a label from a node can delete a running pod., predicts: b}
  options:
    d:
      says: Only the `search` pod.
      why: A Deployment only counts its pods. It never checks which labels their nodes have.
    b:
      says: Only the `disk-check` pod.
      why: A DaemonSet keeps comparing its nodeSelector with every node, so it acts at once. The `search` pod stays, but its replacement could not use node-05.
    a:
      says: Neither of the pods.
      why: It is true that the scheduler never moves a pod. But a DaemonSet deletes its own pod from a node that no longer matches.
    c:
      says: Both of the pods.
      why: Kubernetes does not evict a Deployment's pod when a node's label changes.

write-back:
  scene: managed
  ask: node-08 is in a managed pool. You use kubectl to remove its `pool` label and its taint. What happens?
  answer: c
  options:
    c:
      says: The commands succeed, but the changes are undone.
      why: The manager sees that the node differs from the pool's definition, and writes the label and the taint back. kubectl has already reported success.
    a:
      says: The commands succeed, and the node stays changed.
      why: That is true for a node that nothing manages. Here the manager keeps the node equal to the pool's definition.
    b:
      says: The API server refuses the commands with an error.
      why: The API server does not ask a controller for permission. A controller sees your change only after it is stored.
