eight-replicas:
  ask: "`web` has eight replicas for three zones, with `maxSkew: 1` and `DoNotSchedule`. How many of them run?"
  answer: a
  options:
    b:
      says: Only three run.
      why: Required anti-affinity would allow only one pod in each zone. `maxSkew` limits only the difference between zones.
    a:
      says: All eight run.
      why: The constraint limits the difference between zones, and not the number in a zone. With 3, 3 and 2 pods, the largest difference is 1.
    c:
      says: Just six run.
      why: "The zones do not have to be equal. `maxSkew: 1` lets a zone have one pod more than the emptiest zone."

next-pod:
  scene: two-one-none
  ask: "`web` has 2 pods in zone-a, 1 in zone-b and none in zone-c. Its constraint is hard, with `maxSkew: 2`. Which zones may take the fourth pod?"
  answer: b
  options:
    a:
      says: Only zone-c.
      why: That would be true with a `maxSkew` of 1. The constraint sets a limit, and every zone within the limit passes.
    b:
      says: zone-b or zone-c.
      why: "For zone-a the skew is 2 + 1 − 0 = 3, which is too high. For zone-b it is 2, and for zone-c it is 1. The scores then choose among the nodes of those two zones."
    c:
      says: Any of the three.
      why: The difference is 2 now, but the scheduler also counts the new pod. In zone-a, that would make it 3.

closed-zone:
  ask: "zone-c is cordoned and empty. `web` has four replicas, `maxSkew: 1` and `DoNotSchedule`. How many of them run?"
  answer: c
  myth:
    claim: Closing one zone can keep pods out of other zones that have plenty of room.
    predicts: c
  options:
    a:
      says: Four pods run.
      why: For that, zone-c would have to be left out of the count. By default, a zone counts even when it can take no pod.
    b:
      says: Three pods run.
      why: No pod is reserved for zone-c. The third pod would give one zone 2 pods while zone-c has 0, so it waits too.
    c:
      says: Two pods run.
      why: zone-c still counts, so the emptiest zone stays at 0. The ceiling is 0 + 1, which is one pod in each open zone. With 100 replicas, 98 would wait.

many-rollouts:
  scene: every-rollout
  ask: "`web` has one pod in each zone, with `maxSkew: 1` and `DoNotSchedule`. All zones are open and have room. What can happen over many rollouts?"
  answer: c
  myth:
    claim: A rollout can end above maxSkew, although every pod obeyed a hard constraint.
    predicts: c
  options:
    c:
      says: A rollout can finish with one zone empty.
      why: The constraint counts old and new pods together. Each new pod is within the limit when it starts, but then the old pods go.
    a:
      says: Every rollout ends with one pod per zone.
      why: The scheduler checks the limit only when it places a pod. At that moment, the count includes old pods that will soon be gone.
    b:
      says: A rollout can get stuck behind the old pods.
      why: That can happen with required anti-affinity. But here the emptiest zone has a skew of 1 and has room, so it can take the new pod.

zone-returns:
  scene: two-open-zones
  ask: "`api` has 2 pods in zone-a and 2 in zone-b. You uncordon zone-c. What happens to `api`?"
  answer: a
  myth:
    claim: Topology spread moves running pods to make the domains even.
    predicts: b
  options:
    a:
      says: The pods stay where they are.
      why: The scheduler reads a constraint only when it places the pod. This is also true with `DoNotSchedule`.
    b:
      says: One pod moves to zone-c.
      why: The scheduler never moves a running pod. Only a new pod can use zone-c.
    c:
      says: An extra pod starts in zone-c.
      why: The Deployment decides how many pods there are, and it already has its four.

scale-in:
  scene: doubled-up
  ask: "`web` has two pods in each zone, with `maxSkew: 1` and `DoNotSchedule`. Only in zone-a do they share a node. You scale from 6 to 4. Which pods stay?"
  answer: c
  options:
    a:
      says: At least one pod in each zone.
      why: Only the scheduler reads the constraint, and the scheduler does not choose which pods to remove.
    b:
      says: The four oldest pods, in any zone.
      why: Age matters only later. Before it looks at age, the ReplicaSet looks at how many replicas share each node.
    c:
      says: The four pods in zone-b and zone-c.
      why: The ReplicaSet sorts its pods once. Among healthy pods, it first removes those on the node with the most replicas. It does not look at zones.

seventh-pod:
  ask: "`mailer` has seven replicas, spread by hostname with `maxSkew: 1` and `DoNotSchedule`. Six of them take one worker each. What happens to the seventh?"
  answer: b
  options:
    b:
      says: It stays Pending, with no node.
      why: The control plane is a seventh domain, with 0 pods, so the ceiling is 1. Its taint keeps pods away, but the node still counts.
    a:
      says: It joins a pod on a worker.
      why: That would be true with six domains. But the control plane has a hostname too, and it has no `mailer` pod.
    c:
      says: It runs on the control plane.
      why: That is the only node that the constraint allows. But its taint is a filter too, and the pod does not tolerate it.

one-node:
  ask: "`db` selects `disk: ssd`, which only worker-a1 has. Its two replicas are spread by hostname, with `maxSkew: 1` and `DoNotSchedule`. What happens to the second?"
  answer: c
  myth:
    claim: If only one node matches the nodeSelector, DoNotSchedule leaves the second replica Pending.
    predicts: a
  options:
    a:
      says: It waits for another SSD node.
      why: That needs an emptier domain to compare with. Nodes that do not match the pod's nodeSelector are left out of the count.
    b:
      says: It runs on a node with no SSD.
      why: The nodeSelector is a filter, and a spread constraint never overrides it.
    c:
      says: It runs beside the first, on worker-a1.
      why: Only worker-a1 counts. With one domain, the fullest domain is also the emptiest, so the constraint allows any number of pods.

soft-zone-hard-host:
  scene: uneven-zones
  ask: "The pool has three nodes in zone-a and one in zone-b. `proxy` has four replicas, a soft zone constraint and a hard hostname constraint. Both have `maxSkew: 1`. Where do the pods go?"
  answer: b
  myth:
    claim: With a zone constraint and a hostname constraint, pods spread over zones first, and then within each zone.
    predicts: a
  options:
    a:
      says: Two run in zone-a, and two in zone-b.
      why: One constraint does not work inside the other. Two pods on worker-b1, while a node of zone-a is empty, would be a hostname skew of 2.
    b:
      says: Three run in zone-a, and one in zone-b.
      why: Each constraint is counted separately, over the whole pool. The hard one puts one pod on each node. The soft one can only affect the order.
    c:
      says: Three run, and the fourth one stays Pending.
      why: That would happen if the zone constraint were hard too. A soft constraint never keeps a pod waiting.
