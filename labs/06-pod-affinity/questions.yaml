near-the-cache:
  scene: one-cache
  ask: "`cache` runs on worker-b1. `web` requires a cache pod, with the zone label as its `topologyKey`. Where do the four `web` pods run?"
  answer: b
  options:
    a:
      says: They all run on worker-b1, beside the cache.
      why: That would happen if each node were its own domain. Here the whole zone is one domain, so worker-b2 is just as near as worker-b1.
    c:
      says: They wait for a rule that names a zone.
      why: The rule does not need to name a zone. The scheduler takes the zone from the node where the cache runs.
    b:
      says: They run on both nodes of zone-b.
      why: The scheduler finds the cache's node, and reads its zone label. Both nodes with that value pass the filter. The scores then spread the pods over them.

apart-by-rack:
  ask: "Six workers stand in four racks. `store` has six replicas that must avoid each other, with `topologyKey: rack`. How many of them run?"
  answer: c
  myth:
    claim: Anti-affinity can only keep pods on different nodes.
    predicts: a
  options:
    c:
      says: Four pods run.
      why: Any node label can be the key. Each rack is one domain, so it takes one replica. The other two pods wait, although two workers are empty.
    a:
      says: Six pods run.
      why: That would happen if each node were its own domain. Here, two nodes with the same `rack` value count as one place.
    b:
      says: One pod runs.
      why: A pod closes only the nodes with the same `rack` value as its own node. The other racks stay open.

preferred-by-rack:
  ask: "`store` has six replicas for four racks again. Its anti-affinity is now preferred, with the highest weight, 100. How many pods run?"
  answer: a
  options:
    b:
      says: Four run, and two stay Pending.
      why: A weight of 100 does not make a rule required. It only changes the scores of the nodes that passed the filters.
    a:
      says: Six run, and some share a rack.
      why: A preferred rule is a score, and not a filter. A rack that already has a `store` pod gets fewer points, but it stays open.
    c:
      says: Five run, and one stays Pending.
      why: The scheduler does not count how often a preference is broken. Each pod goes to the node with the best score, even a low score.

symmetry:
  scene: guarded-db
  ask: "`db` already runs in zone-a. `batch` has the label `app=batch`, a nodeSelector for zone-a, and no affinity of any kind. What happens?"
  answer: b
  myth:
    claim: A pod with no anti-affinity of its own can be blocked by another pod's rule.
    predicts: b
  options:
    a:
      says: "`batch` runs, and `db` keeps running."
      why: Node affinity is read only when its own pod is placed. But required anti-affinity is also checked against each pod that arrives later.
    c:
      says: "`batch` runs, and `db` is removed."
      why: The rule's name ends in `IgnoredDuringExecution`, so it never removes a running pod. It stops the new pod instead.
    b:
      says: "`batch` waits, and `db` keeps running."
      why: Required anti-affinity works both ways. For each new pod, the scheduler also checks the rules of the pods that already have a node.

missing-label:
  scene: unlabelled-node
  ask: Each rack has one `store` pod, and worker-b3 has no `rack` label. You scale `store` from 4 to 7. How many of the three new pods run on worker-b3?
  answer: c
  myth:
    claim: A node without the topologyKey is filtered out.
    predicts: a
  options:
    a:
      says: None of them.
      why: A node without the label is in no domain, so no pod is near it. Required affinity would refuse such a node. But anti-affinity wants no pod nearby, so the node passes.
    c:
      says: All of them.
      why: A node without the label is in no domain, so anti-affinity does not apply there. The protection is gone, and you get no warning.
    b:
      says: One of them.
      why: The node does not count as a rack of its own. It is in no domain, so even two pods on this node are not "near" each other.

weight-one:
  scene: noisy-neighbour
  ask: "`quiet` prefers to avoid `noisy`, with a weight of only 1. `noisy` is on worker-a1, which is nearly empty. worker-a2 is about 70% full. Where does `quiet` go?"
  answer: a
  myth:
    claim: A preferred rule needs weight 100, or it loses to the score for free room.
    predicts: b
  options:
    a:
      says: It goes to the fuller node, worker-a2.
      why: The scheduler stretches this score until the best node has 200 points and the worst has 0. So a single term counts the same with any weight.
    b:
      says: It goes to the emptier node, worker-a1.
      why: The weight is not added directly to the total. It only compares this term with other pod affinity and anti-affinity terms.
    c:
      says: It waits for a better node.
      why: Both nodes pass the filters, so one of them gets the pod. A preferred rule never keeps a pod waiting.

other-namespace:
  scene: platform-cache
  ask: "`cache` runs in zone-b, in the namespace `platform`. `web` is in `default`, and requires a pod with `app=cache` in its zone. What happens to the `web` pods?"
  answer: c
  options:
    a:
      says: They run only in zone-b.
      why: Nodes have no namespace, but pods do. This term does not look in `platform`, so it does not find the cache.
    c:
      says: They all stay Pending.
      why: A term looks only in its own pod's namespace, unless it names others. It finds no cache there, so no node is near a cache.
    b:
      says: They run in any zone.
      why: The rule is not skipped when it finds no cache. `web` requires a cache nearby, and no node offers one.

first-pod:
  ask: Each `trainer` pod requires a `trainer` pod in its zone, and none exists yet. What happens to the three replicas?
  answer: b
  myth:
    claim: A pod that requires a pod like itself can start when no such pod exists.
    predicts: b
  options:
    b:
      says: They all run in one zone.
      why: The scheduler makes an exception. If no pod matches yet, and the new pod matches its own term, it may start in any domain. The others must follow it.
    c:
      says: They run in different zones.
      why: Only the first pod is free to choose. When the scheduler places the second pod, it already sees the first.
    a:
      says: They all wait for each other.
      why: Then such a group could never start. So the scheduler makes an exception for a first pod that matches its own term.
