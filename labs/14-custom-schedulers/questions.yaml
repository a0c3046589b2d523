unknown-name:
  ask: "`web` asks for the scheduler `tiny`, which does not exist. What happens to its pods?"
  answer: d
  myth:
    claim: An unknown scheduler name is an error.
    predicts: a
  options:
    a:
      says: The API server refuses to store them.
      why: The API server has no list of schedulers, so it cannot know that this one is missing.
    d:
      says: They stay Pending, without any event.
      why: Each scheduler ignores pods that name another one. So when a Pending pod has no events, read its `schedulerName`.
    b:
      says: The default scheduler places them.
      why: The default scheduler takes only pods that name it. It does not know whether `tiny` is missing or just slow.
    c:
      says: They stay Pending, with a warning event.
      why: A scheduler writes the event `FailedScheduling` after it has tried to place a pod. No scheduler has tried these pods.

tainted-binding:
  ask: "`web` does not tolerate the `NoSchedule` taint of worker-a1. `tiny` sends a binding to that node for one pod. What happens?"
  answer: c
  myth:
    claim: A new pod can run on a node whose NoSchedule taint it does not tolerate.
    predicts: c
  options:
    c:
      says: The kubelet starts the pod.
      why: The API server and the kubelet do not check `NoSchedule` taints, cordons, pod affinity or spread. That is the scheduler's job.
    a:
      says: The API server refuses the binding.
      why: The API server checks the pod, for example that it has no node yet. It does not look at the node.
    b:
      says: The kubelet refuses the pod.
      why: The kubelet does check some things, such as room, node labels and `NoExecute` taints. It does not check `NoSchedule` taints.

most-allocated:
  scene: packing
  ask: The Deployment `batch` has six pods, and four fit on one worker. The profile `packer` changes only one setting, to `MostAllocated`. Where do the pods go?
  answer: b
  myth:
    claim: MostAllocated is all that you need to pack a cluster.
    predicts: a
  options:
    a:
      says: Four on one worker, and two on another.
      why: NodeResourcesFit favours that result. But the other plugins still give points, and built-in spreading gives more.
    c:
      says: Anywhere, with each worker chosen at random.
      why: The six workers tie for the first pod. After that, a worker with a `batch` pod gets a different score.
    b:
      says: One on each of the six workers.
      why: Spreading wins. A worker with one `batch` pod gains about 16 points from NodeResourcesFit. It loses about 40 or more from PodTopologySpread.

new-node:
  scene: lopsided
  ask: "`shop` has three pods on each of its two nodes. An empty third node joins the pool. What do the pods do?"
  answer: c
  myth:
    claim: A new node takes some of the pods from the old nodes.
    predicts: a
  options:
    a:
      says: Two move to the new node together.
      why: A pod stays on its node for its whole life. A new node helps only pods that have no node yet.
    c:
      says: All six stay on the old nodes.
      why: The scheduler places only pods that have no node. Something must end a running pod, so that its replacement can use the new node.
    b:
      says: Two move, one after the other.
      why: The budget would allow that. But a budget only limits evictions, and does not start any.

late-selector:
  ask: "`restore` has a gate, and no `nodeSelector`. You patch the pod to select zone-c, and then you remove the gate. What happens?"
  answer: a
  myth:
    claim: You can add a nodeSelector to a pod that already exists, if it still has a scheduling gate.
    predicts: a
  options:
    b:
      says: The selector is refused, and the pod may run anywhere.
      why: That is true for a pod without a gate. A pod with a gate may still get a selector.
    c:
      says: The selector is stored, and the pod stays Pending.
      why: You do not have to create the pod again. It joins the queue as soon as its last gate is removed.
    a:
      says: The selector is stored, and the pod runs in zone-c.
      why: While a pod has a gate, you may add to its `nodeSelector`. You may not change or remove an entry that is already there.

extender-down:
  ask: The extender stops answering. Two new pods need no licence. One asks for `licensed`, and the other for the default scheduler. Which pods get a node?
  answer: b
  options:
    b:
      says: Only the default scheduler's pod.
      why: "`licensed` calls the extender for this pod too, and a failed call ends the attempt. So an extender in your default scheduler can stop new pods in the whole cluster."
    a:
      says: The pods of both schedulers.
      why: A scheduler does not skip an extender unless you allow that. By default, a failed call ends the attempt to place the pod.
    c:
      says: The pod of neither scheduler.
      why: The default scheduler is a separate process, and its configuration has no extender.

who-pays:
  scene: bench
  ask: 300 running pods each have preferred anti-affinity and a soft spread constraint. Both rules select `team=shop`. A new pod has that label, and neither rule. Which of their rules must the scheduler check for it?
  answer: c
  options:
    a:
      says: Neither their anti-affinity nor their spread constraints.
      why: That is true for spread constraints. But anti-affinity works in both directions, so a running pod's term affects a new pod.
    c:
      says: Their anti-affinity, but not their spread constraints.
      why: The scheduler must test each running pod's term, to learn whether it selects the new pod. It reads a spread constraint only when it places the pod that has it.
    b:
      says: Their anti-affinity, and also their spread constraints.
      why: The scheduler reads a spread constraint only when it places the pod that has it. The constraint does not apply to other pods.
