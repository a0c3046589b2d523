which-taint:
  scene: fleet
  ask: The 41 tainted nodes have four different taints among them. What does the scheduler's message say about those taints?
  answer: c
  myth: {claim: The event names the taint that is in the way., predicts: a}
  options:
    c:
      says: It counts the nodes, and names no taint.
      why: The message names no taint and no node. A taint can hold private information, so the scheduler leaves it out. You must ask the nodes.
    a:
      says: It counts the nodes for each taint separately.
      why: Older versions of Kubernetes did that, and many guides still show it.
    b:
      says: It names only the most common taint.
      why: The scheduler does not choose among reasons. It adds up equal reasons, and every taint gives the same reason.

biggest-count:
  scene: fleet
  ask: "For `checkout`, the counts are: 2 cordoned, 41 tainted, 18 with wrong labels, and 8 with too little memory. `probe` is like `checkout`, but it tolerates every taint and cordon. What happens to `probe`?"
  answer: c
  myth: {claim: The biggest count in the message is the cause., predicts: a}
  options:
    a:
      says: It runs on one of the 43 nodes that were closed.
      why: A node that passes one filter goes on to the next filter. The message does not say whether the node would pass that one.
    b:
      says: It waits, with the same counts for labels and memory.
      why: The 43 nodes are still in the cluster. Each one now reports the next filter that it fails.
    c:
      says: It waits, with higher counts for labels and memory.
      why: A node reports only the first filter that it fails. The 41 tainted nodes also have the wrong labels, and the 2 cordoned nodes also lack memory.

small-probe:
  scene: fleet
  ask: "`small-probe` has the nodeSelector of `checkout`, `pool=apps`. It has no requests, and you give it no tolerations. What happens to it?"
  answer: a
  options:
    b:
      says: It waits, and the funnel ends at the taints.
      why: The 41 tainted nodes are in other pools. The pod needs only one node that passes every filter.
    a:
      says: It runs, on a node that refused `checkout`.
      why: Eight nodes failed only the filter for room, and a pod with no requests passes it. So the cause is memory.
    c:
      says: It waits, and the funnel ends at the memory.
      why: Those nodes have too little memory for a request of 2Gi. This pod requests none.

stale-message:
  scene: one-ssd
  ask: You change the label of the only SSD node to `disk=hdd`. Now no node matches the nodeSelector. What does the pod's message say a moment later?
  answer: b
  myth: {claim: A Pending pod's message describes the cluster as it is now., predicts: a}
  options:
    a:
      says: All six workers have the wrong labels.
      why: That is true now, but only a new attempt changes the message. This change cannot help the pod, so it causes no new attempt.
    c:
      says: Nothing. The old message has been cleared.
      why: Nothing clears the message. The text of the last attempt stays until the next attempt.
    b:
      says: One of the workers has too little memory.
      why: The message is from the last attempt. When no change could help the pod, the scheduler waits about five minutes before it tries again.

no-event:
  scene: one-failure
  ask: "`etl` names a scheduler that does not run here. `canary` has a scheduling gate. Both pods stay Pending. How many of them get a `FailedScheduling` event?"
  answer: c
  myth: {claim: A Pending pod always has an event that says why., predicts: a}
  options:
    c:
      says: Neither of the pods.
      why: The event comes from a scheduler that has tried the pod. No scheduler tries a pod with a gate. The default scheduler also ignores pods that name another scheduler.
    b:
      says: One of the pods.
      why: The gate does appear in the STATUS column of `kubectl get pods`. But that is not an event.
    a:
      says: Both of the pods.
      why: "`FailedScheduling` reports an attempt that failed. Here, no scheduler makes an attempt."

double-count:
  scene: one-failure
  ask: "`huge` requests more CPU and more memory than any worker has. One filter checks both. Under which reason does the message count the six workers?"
  answer: c
  myth: {claim: The counts in a message can add up to more than the number of nodes., predicts: c}
  options:
    a:
      says: Under CPU only.
      why: A node stops at the first filter that it fails. But that one filter can give several reasons.
    c:
      says: Under CPU and memory.
      why: The filter for room reports each resource that the node lacks. So this message has 13 reasons for 7 nodes.
    b:
      says: Under memory only.
      why: The filter does not choose the most important resource. It checks every resource that the pod requests.

who-did-it:
  scene: one-ssd
  ask: Tomorrow, a colleague asks how worker-b1 got the label `disk=hdd`. What can the Node object tell them?
  answer: b
  myth: {claim: A Node object remembers which program wrote a label., predicts: b}
  options:
    b:
      says: The name of the program that wrote it.
      why: For each field, the API server records a manager. That is the name of the program, such as `kubectl-label`. It is not the name of a user.
    c:
      says: The user who wrote it, and its old value.
      why: An object stores no users and no old values. For those, you need the API server's audit log.
    a:
      says: Only the value that the label has now.
      why: That is all that `kubectl get -o yaml` shows. It shows more when you add `--show-managed-fields`.

event-order:
  scene: three-failures
  ask: "`uploads` failed first, then `billing`, then `mailer`. In which order does `kubectl get events --sort-by=.lastTimestamp` list their events?"
  answer: c
  myth: {claim: Sorting by lastTimestamp puts the scheduler's events in order., predicts: a}
  options:
    a:
      says: From the oldest to the newest.
      why: That works for events that have a `lastTimestamp`, such as those of a kubelet. This scheduler's events have none.
    b:
      says: From the newest to the oldest.
      why: "`--sort-by` puts the smallest value first. But here it has no values to compare."
    c:
      says: In an order that ignores the time.
      why: The scheduler puts the time in `eventTime`, and leaves `lastTimestamp` empty. So kubectl has nothing to sort by.
