victims:
  scene: full-pool
  ask: A new pod, `checkout`, has priority 10,000 and requests 700m. Each node has 200m free. Which pods does the scheduler delete?
  answer: c
  myth:
    claim: Preemption can delete a pod, and keep a less important pod on the same node.
    predicts: c
  options:
    a:
      says: The one `search` pod
      why: That plan has fewer victims, but the scheduler compares their priority first. `search` is more important than `reports`.
    c:
      says: The two `reports` pods
      why: Victims of priority 100 are better than a victim of 1,000, so worker-a1 is chosen. `mailer` has the lowest priority, but it fits beside `checkout`, so it stays.
    b:
      says: "`mailer` and both `reports` pods"
      why: The scheduler does not simply delete pods from the lowest priority upwards. It keeps each pod that still fits, and `mailer` is small enough.

budget:
  scene: budgeted
  ask: "`reports` (priority 100) fills worker-a1, and its budget allows no disruption. `search` (1,000) fills worker-b1, and has no budget. `checkout` (10,000) needs a whole node. A deleted pod is replaced by its Deployment. Which one is Pending in the end?"
  answer: c
  myth:
    claim: A PodDisruptionBudget always protects a pod from preemption.
    predicts: a
  options:
    c:
      says: "`reports` is Pending."
      why: "`checkout` avoided the budget, and preempted `search`. Then the new `search` pod needed room. Its only possible victim was `reports`, so the scheduler broke the budget."
    b:
      says: "`checkout` is Pending."
      why: The pods on both nodes have a lower priority than `checkout`. So it can preempt on either node.
    a:
      says: "`search` is Pending."
      why: "`search` is the first victim. But its new pod has a higher priority than `reports`, and no other victim to choose."

never:
  scene: one-node
  ask: "`trainer` (priority 5,000, `preemptionPolicy: Never`) now fills the pool. You start `checkout` (10,000), which needs the same room. What happens?"
  answer: b
  myth:
    claim: "`preemptionPolicy: Never` means that a pod is never preempted."
    predicts: a
  options:
    a:
      says: "`trainer` keeps running, and `checkout` waits."
      why: The policy says what a pod may do to other pods. It does not say what they may do to it.
    b:
      says: "`checkout` starts running, and `trainer` waits."
      why: "`Never` means that `trainer` never preempts another pod. It can still be the victim of a pod with a higher priority."

preferred-node:
  scene: spare-node
  ask: "`checkout` (priority 10,000) prefers worker-a1, with weight 100. It fits there only without `reports` (100). It also fits on worker-b1. What happens?"
  answer: b
  options:
    b:
      says: It takes worker-b1, and `reports` stays where it is.
      why: The scheduler tries preemption only when no node passes the filters. worker-b1 passes, so both pods run.
    a:
      says: It takes worker-a1, and `reports` is replaced on worker-b1.
      why: A preference only changes scores, and a full node is not scored. The scheduler does not preempt to satisfy a preference.
    c:
      says: It waits for worker-a1, and `reports` keeps running.
      why: A preference is a soft rule, so it does not make a pod wait. The pod takes the best node that passes the filters.

taint:
  scene: one-node
  ask: The pool's only node gets a `NoSchedule` taint. `reports` (priority 100) still runs there. `checkout` (10,000) has no toleration. What happens?
  answer: c
  myth:
    claim: A high enough priority gets a pod past a taint.
    predicts: a
  options:
    a:
      says: "`reports` is deleted, and `checkout` runs."
      why: A high priority does not skip a filter. Preemption can only remove pods, and the taint would still be there.
    b:
      says: "`reports` is deleted, but `checkout` waits."
      why: The scheduler makes a plan first. It preempts only where the new pod would then pass every filter.
    c:
      says: "`reports` keeps running, and `checkout` waits."
      why: Even an empty worker-a1 would refuse `checkout`. Deleting `reports` would not help, so the scheduler does not do it.

nominated:
  scene: slow-exit
  ask: "`checkout` is nominated for worker-a1, where `export` is still stopping. Now you add the empty node worker-b1 to the pool. What happens?"
  answer: c
  myth:
    claim: A pod can be preempted for a pod that then runs on another node.
    predicts: c
  options:
    b:
      says: "`checkout` takes worker-b1, and `export` is allowed to stay."
      why: "`export` has already been deleted, and a deletion cannot be undone."
    c:
      says: "`checkout` takes worker-b1, and `export` still stops."
      why: A nominated node is only a plan, so the pod can take another node that fits. But `export` has already been deleted.
    a:
      says: "`checkout` waits for worker-a1, until `export` has stopped."
      why: A nominated pod is not bound yet. The scheduler tries the nominated node first, and then the other nodes.

held-room:
  scene: placeholder
  ask: "`headroom` (priority −10) holds the pool's last room. Your team wants that room for the shop's busy hours. But a `reports` pod (100) arrives first. What happens?"
  answer: b
  options:
    b:
      says: "`reports` takes the room, and `headroom` waits."
      why: Any pod with a higher priority can preempt a placeholder. The real pod starts at once, and the placeholder waits instead.
    a:
      says: "`headroom` keeps the room, and `reports` waits."
      why: A placeholder does not hold room for one workload. Any pod with a higher priority may take the room.
