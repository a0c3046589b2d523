first-rollout:
  ask: Three replicas run on the three nodes of the pool, with the default strategy. You start a rollout. How many old pods does it replace?
  answer: b
  options:
    a:
      says: It replaces all three, and finishes.
      why: An old pod would have to go first, to free a node. But 25% of 3 is 0.75, which rounds down to 0. So no replica may be missing.
    b:
      says: It replaces none, and gets stuck.
      why: 25% of 3 is 0.75. So one extra pod may exist, and no replica may be missing. The new pod needs a free node, but no old pod may go first.
    c:
      says: It removes one, and gets stuck.
      why: "`maxUnavailable` rounds down, so 25% of 3 is 0 pods. If an old pod did go, the new pod could take its node."

four-on-four:
  scene: four-replicas
  ask: Four replicas run on the four nodes of the pool, with the same rule and the default strategy. You start a rollout. How many old pods does it replace?
  answer: a
  myth:
    claim: A rollout can finish although anti-affinity leaves no node free when it starts.
    predicts: a
  options:
    a:
      says: It replaces all four, and finishes.
      why: 25% of 4 is 1, so one replica may be missing. An old pod goes first, and a new pod takes its node. This repeats until all four are new.
    b:
      says: It replaces none, and stays stuck at the start.
      why: No node is free at first. But 25% of 4 is a whole pod, so the Deployment may remove an old pod without waiting.
    c:
      says: It replaces one, and gets stuck.
      why: When the first new pod is ready, four pods are ready again. So the Deployment may remove the next old pod.

rule-removed:
  scene: stuck-rollout
  ask: The rollout is stuck. You remove the anti-affinity from the template, so the new pods have no such rule. What does the rollout do?
  answer: a
  myth:
    claim: Removing the anti-affinity from the template frees a stuck rollout.
    predicts: b
  options:
    b:
      says: It replaces all three old pods.
      why: The scheduler also checks the rules of the pods that are already on a node. A new template does not change those pods.
    c:
      says: It replaces only one old pod.
      why: Each of the three nodes has an old pod with the old rule. So even the first new pod has no node.
    a:
      says: It leaves all three old pods in place.
      why: This is the symmetry from lab 06. The old pods still have the rule, and they keep out every pod with the label `app=checkout`.

new-limits:
  scene: stuck-rollout
  ask: "The rollout is stuck. You set `maxSurge: 0` and `maxUnavailable: 1`, and run no other command. What does the rollout do?"
  answer: b
  options:
    a:
      says: It stays stuck until you restart it.
      why: The strategy belongs to the Deployment, and not to its pods. So a new strategy applies immediately, even in the middle of a rollout.
    b:
      says: It continues, and replaces every old pod.
      why: The new limits apply immediately. One old pod goes, and its rule goes with it. A new pod takes that node, and then the next old pod goes.
    c:
      says: It replaces one old pod, and stops again.
      why: The limit is one missing pod at a time, and not one in total. When the new pod is ready, the next old pod may go.

own-revision:
  ask: Three replicas run on three nodes, and their rule has `matchLabelKeys`. You start a rollout. How does it end?
  answer: c
  options:
    a:
      says: It is stuck, with one new pod waiting.
      why: Here the old pods have `matchLabelKeys` too. Their rule selects only their own revision, so it does not keep a new pod out.
    b:
      says: It finishes, with two new pods on one node.
      why: The new pods all have the same `pod-template-hash`, so they still avoid each other.
    c:
      says: It finishes, with one new pod per node.
      why: Old and new pods now ignore each other. A new pod starts beside an old one, and then an old pod goes. The new pods still avoid each other.

fourth-replica:
  scene: three-replicas
  ask: "`checkout` has one pod on each of its three nodes, which are nearly empty. You scale it to 4. What happens to the fourth pod?"
  answer: c
  options:
    c:
      says: It stays Pending, without a node.
      why: The rule allows one replica in each domain, so three domains can hold only three replicas. Free CPU does not change that.
    a:
      says: It shares a node with another replica.
      why: A preferred rule would allow that. The scheduler never breaks a required rule, even if the pod waits for a long time.
    b:
      says: It runs outside the pool.
      why: The nodeSelector is a filter too, and a node must pass every filter.

scale-up:
  scene: stuck-rollout
  ask: With 4 replicas, 25% is one whole pod. You scale the stuck Deployment to 4, on the same three nodes. What does the rollout do?
  answer: c
  myth:
    claim: Scaling up frees a stuck rollout.
    predicts: a
  options:
    a:
      says: It replaces all of the old pods.
      why: One replica of four may now be missing. But the fourth replica has no node, so it is already the missing one. This idea needs a fourth node.
    b:
      says: It replaces one of the old pods.
      why: Then only two pods would be ready for a moment. The Deployment must keep three of its four replicas ready.
    c:
      says: It replaces none of the old pods.
      why: Now 4 − 1 = 3 pods must stay ready, the same number as before. Only the three old pods are ready, so none of them may go.

larger-release:
  scene: with-label-keys
  ask: Each old pod requests 100m, and each node has 900m for your pods. The new pods request 850m each. How many new pods start?
  answer: b
  options:
    b:
      says: None starts.
      why: A new pod must start beside an old one, and 100m + 850m is more than 900m. So `matchLabelKeys` helps only if a node has room for both pods.
    c:
      says: Just one starts.
      why: The three nodes are equally full. If the first new pod does not fit on one of them, it does not fit on any.
    a:
      says: All three start.
      why: A new pod would fit on an empty node. But the default strategy keeps each old pod there until a new pod is ready.

closed-node:
  ask: The rule is preferred, and worker-c1 is cordoned. So three replicas have only two open nodes. How does the rollout end?
  answer: a
  options:
    b:
      says: It gets stuck with the third new pod Pending.
      why: A required rule would keep that pod waiting. A preferred rule never removes a node from the choice.
    c:
      says: It finishes, and each pod has its own node.
      why: A rollout replaces the pod on worker-c1 too. Its replacement is a new pod, so it cannot use the cordoned node.
    a:
      says: It finishes, and two pods share a node.
      why: A preferred rule only lowers a node's score, so each new pod finds a node. The cost is that one node failure can now stop two replicas.

node-dies:
  scene: impatient
  ask: worker-c1 stops answering, and its `checkout` pod is evicted. What happens to the third replica?
  answer: b
  options:
    a:
      says: A replacement is created, and runs on another node.
      why: Each of the other two nodes in the pool already has a replica. The rule makes no exception for an emergency.
    b:
      says: A replacement is created, and stays Pending.
      why: One node is lost, and the other two are taken. The rule limited the damage to one pod, but now it prevents the repair.
    c:
      says: No replacement is created until the old pod stops.
      why: A Deployment does not wait for that. It creates a replacement as soon as the old pod is marked for deletion.

node-joins:
  scene: impatient
  ask: worker-c1 is still lost, and the replacement pod is Pending. You give worker-c2 the label `pool=core`. When does the third replica run again?
  answer: c
  options:
    a:
      says: After you delete the Pending pod.
      why: A Pending pod stays in the scheduler's queue. The scheduler tries it again when a change to a node could help it.
    c:
      says: Within seconds, without more help.
      why: The new label makes the scheduler try the waiting pod again. worker-c2 is now in the pool and has no `checkout` pod, so it passes.
    b:
      says: After worker-c1 answers again.
      why: The old pod on worker-c1 closes only its own domain, which is that one node. It does not affect worker-c2.

first-drain:
  scene: with-budget
  ask: All three replicas are ready, and the pool has no spare node. You drain worker-a1. What happens?
  answer: a
  myth:
    claim: A drain can succeed although the evicted pod's replacement has nowhere to run.
    predicts: a
  options:
    a:
      says: The drain finishes, and two replicas run.
      why: The budget allows one pod to be down, so the eviction is accepted. A drain never checks whether the replacement can find a node.
    b:
      says: The drain waits, and three replicas run.
      why: The budget only counts the pods that are ready. It does not ask whether a replacement would find a node.
    c:
      says: The drain finishes, and three replicas run.
      why: The replacement must pass the same filters as any other pod. worker-a1 is cordoned, and the other two nodes are taken.

second-drain:
  scene: with-budget
  ask: worker-a1 is still cordoned, and now worker-b1 is drained. What does this second drain do?
  answer: c
  options:
    a:
      says: It finishes, with all three pods on worker-c1.
      why: A drain only evicts pods. The scheduler places the replacements, and the rule allows one on each node.
    b:
      says: It finishes, with two pods Pending.
      why: That would happen with no budget. But one pod is already down, and the budget does not allow a second.
    c:
      says: It keeps waiting, with one pod Pending.
      why: The drain waits for the budget, the budget waits for the Pending pod, and that pod waits for a node. `kubectl drain` would try again every five seconds.

who-blocks:
  scene: leftovers
  ask: The Terminating pod is on worker-b1, and the Failed pod is on worker-c1. You create `checkout` with its required rule. Which nodes get one of its pods?
  answer: b
  myth:
    claim: Failed pods block anti-affinity until you delete them.
    predicts: c
  options:
    b:
      says: worker-a1 and worker-c1.
      why: Anti-affinity counts each matching pod that has a node and has not ended. So it counts the Terminating pod, but not the Failed pod.
    a:
      says: All three nodes.
      why: The containers of a Terminating pod may still be running. So that pod counts until it is completely gone.
    c:
      says: Only worker-a1.
      why: "`kubectl get pods` still lists a Failed pod, but the scheduler ignores it."

each-other:
  ask: "`storefront` requires a `sessions` pod on its node, and `sessions` requires a `storefront` pod. You create both together in an empty cluster. Which of them starts?"
  answer: a
  options:
    b:
      says: Only the first one starts.
      why: The scheduler makes an exception for a first pod only if that pod matches its own term. Each of these terms selects the other workload.
    a:
      says: Neither of them starts.
      why: The scheduler places one pod at a time, and it looks only at pods that have a node. Each pod waits for the other workload, so none can be first.
    c:
      says: Both start on one node.
      why: That would satisfy both rules. But the scheduler does not plan for two of these pods together.
