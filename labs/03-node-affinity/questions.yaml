not-in:
  ask: "`tuner` requires `disk NotIn [hdd]`. Which nodes get a pod?"
  answer: b
  myth:
    claim: A node can pass a rule about a label that it does not have.
    predicts: b
  options:
    a:
      says: Only the three workers with fast disks.
      why: That is probably what the author wanted. But `NotIn` does not need the label to exist, so worker-c2 passes too.
    c:
      says: The three fast workers, worker-c2 and the control plane.
      why: The control plane does pass this rule. But its taint keeps the pod away, and node affinity cannot change that.
    b:
      says: The three fast workers and worker-c2.
      why: worker-c2 has no `disk` label, so its disk is not in the list, and it passes. To keep out unknown nodes, list what you want with `In`.

two-terms:
  ask: One term of `scanner` asks for an SSD. The other term asks for zone-a. Which nodes get a pod?
  answer: c
  options:
    c:
      says: The SSD nodes, and also the nodes in zone-a.
      why: One matching term is enough. worker-b1 matches the first term, worker-a2 matches the second, and worker-a1 matches both.
    a:
      says: The node in zone-a that has an SSD.
      why: That happens when both requirements are in one term. Here, each requirement is in a term of its own.
    b:
      says: The SSD nodes. The second term is a backup.
      why: The order of the terms does not matter. The scheduler treats the second term just like the first.

pool-spills:
  ask: worker-c1 has room for nine `web` pods. You scale `web` to eight. Where do they run?
  answer: b
  myth:
    claim: Pods go to other nodes only after the preferred nodes are full.
    predicts: a
  options:
    a:
      says: All eight run on worker-c1.
      why: A preference is one score among several, even with weight 100. It does not mean "use this node until it is full".
    b:
      says: Most run on worker-c1, but not all.
      why: The preference gives worker-c1 a fixed number of extra points. But each pod that lands there lowers its other scores. At some point, an empty node wins.
    c:
      says: They are spread evenly over the six workers.
      why: The scheduler does give points for keeping pods apart. But the preference is worth more, until worker-c1 has several pods.

inside-the-boundary:
  ask: "`export` requires zone-b. It prefers NVMe with weight 100, and SSD with weight 10. What happens to it?"
  answer: c
  options:
    b:
      says: It waits for an NVMe node in zone-b.
      why: A preference never makes a pod wait. If no node matches it, no node gets points for it.
    c:
      says: It runs on the SSD node, worker-b1.
      why: The required rule leaves worker-b1 and worker-b2. Their weights add up to 10 and 0, so worker-b1 wins. The NVMe preference matches neither node, and changes nothing.
    a:
      says: It runs on worker-c1, which has NVMe.
      why: No weight is stronger than a required rule. The filter removes worker-c1 before the scheduler gives any points.

selector-too:
  ask: The `nodeSelector` of `archive` says zone-b, and its node affinity says NVMe. What happens to it?
  answer: a
  options:
    a:
      says: It stays Pending, without a node.
      why: A node must pass the `nodeSelector` and the required node affinity. No node is in zone-b and also has an NVMe disk.
    b:
      says: It runs on the NVMe node.
      why: Node affinity is the newer field, but it does not replace the `nodeSelector`. The scheduler checks both.
    c:
      says: It runs on a node in zone-b.
      why: The `nodeSelector` is not one more term, and it is not stronger than node affinity. A node must pass both.

during-execution:
  scene: on-ssd
  ask: Both SSD nodes lose their `disk` label. Which pods keep running?
  answer: b
  options:
    a:
      says: The pods of both workloads.
      why: The scheduler does leave them all alone. But the DaemonSet keeps comparing its rule with the nodes, and deletes its own pods.
    c:
      says: The pods of neither workload.
      why: The rule is required only during scheduling. The Deployment still has the right number of pods, so it does nothing.
    b:
      says: The pods of `db` only.
      why: The Deployment still has two pods, so it does nothing. The DaemonSet sees that the two nodes no longer match, and deletes its pods there.

two-names:
  ask: One `matchFields` requirement says `metadata.name In [worker-a1, worker-a2]`. What happens to the pod?
  answer: c
  myth:
    claim: One `matchFields` requirement can list several node names.
    predicts: a
  options:
    c:
      says: The API server refuses to create it.
      why: A `matchFields` requirement takes exactly one name. To allow several nodes, write one term for each node.
    b:
      says: The scheduler finds no node for it.
      why: That would happen with two requirements in one term, one for each name. This pod never reaches the scheduler.
    a:
      says: It runs on one of the two nodes.
      why: "`matchExpressions` accepts such a list. `matchFields` looks the same, but it accepts only one value."
