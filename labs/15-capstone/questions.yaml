two-zones:
  scene: new-search
  ask: The fast pool has no node in zone-c. You scale `search` from 0 to 4 replicas. How many of its pods run?
  answer: a
  myth:
    claim: A hard spread over zones can place every pod, although the pods' selector excludes a whole zone.
    predicts: a
  options:
    b:
      says: Two, with one in each of two zones.
      why: That would happen if zone-c counted as an empty domain. But its nodes do not match `pool=fast`, so the constraint does not count them.
    c:
      says: Four, with at least one in each zone.
      why: A spread constraint cannot overrule the `nodeSelector`. A node must pass both, and no node of zone-c has `pool=fast`.
    a:
      says: Four, with two in each of two zones.
      why: No node of zone-c matches the selector, so zone-c is not a domain for these pods. The constraint compares only zone-a and zone-b.

bad-release:
  scene: guarded-shop
  ask: "`shop` has 4 replicas. Its budget says `minAvailable: 3`, and its strategy says `maxUnavailable: 50%`. The new pods fit on no node. How many old pods keep running?"
  answer: c
  myth: {claim: A disruption budget protects you during a rollout., predicts: b}
  options:
    c:
      says: Two pods.
      why: The strategy allows half of the four pods to be missing, so the rollout deletes two. A budget cannot refuse a deletion.
    b:
      says: Three pods.
      why: The budget asks for three, but it can refuse only evictions. A rollout deletes pods without asking the budget.
    a:
      says: Four pods.
      why: "That needs `maxUnavailable: 0`. With 50%, the first old pods go immediately, before any new pod is ready."

dead-member:
  scene: lone-queue
  ask: The node of `queue-0` stops answering, and Kubernetes evicts the pod. What happens next?
  answer: c
  myth: {claim: A StatefulSet replaces a pod on a failed node as a Deployment does., predicts: a}
  options:
    a:
      says: A new pod runs on another node.
      why: A Deployment does that, because its new pod gets a new name. This pod must be named `queue-0`, and the old pod still has that name.
    c:
      says: The old pod remains without a replacement.
      why: The old pod stays Terminating, because its kubelet cannot report that it has stopped. It may still be running, so the StatefulSet waits.
    b:
      says: A new pod appears, but gets no node.
      why: Other nodes have room for a new pod. But the StatefulSet cannot create one while the old `queue-0` exists.
