no-schedule:
  scene: running-web
  ask: Both nodes of zone-c get a `NoSchedule` taint. What happens to the two `web` pods there?
  answer: c
  myth: {claim: A `NoSchedule` taint empties a node., predicts: a}
  options:
    a:
      says: They are replaced at once, on other nodes.
      why: That needs another effect, `NoExecute`. `NoSchedule` is a rule for the scheduler, which has finished with these pods.
    c:
      says: They keep running on the same nodes.
      why: The scheduler reads the taint only when it places a pod. These pods already have a node, so they stay until something replaces them.
    b:
      says: They are removed after a short delay.
      why: A `NoSchedule` taint starts no timer. It has no effect on a pod that already runs on the node.

toleration-only:
  scene: gpu-pool
  ask: "`trainer` has six small pods, and tolerates the taint. Where do they run?"
  answer: b
  myth: {claim: A toleration sends a pod to the tainted nodes., predicts: a}
  options:
    b:
      says: Both inside and outside the pool.
      why: A toleration only cancels the taint. For `trainer`, the GPU nodes are now like the other workers, so the scheduler uses all six.
    c:
      says: All outside the pool.
      why: A taint that the pod tolerates costs the node no points. The scheduler treats the node as if it had no taint.
    a:
      says: On the two GPU nodes only.
      why: A toleration gives the GPU nodes no extra points, and it removes no other node. Nothing sends the pods to the pool.

four-tolerations:
  scene: gpu-pool
  ask: Which of the four pods tolerate `dedicated=gpu:NoSchedule`?
  answer: a
  myth:
    claim: You can make a toleration match more taints by deleting its effect.
    predicts: a
  options:
    c:
      says: All except `other-effect`.
      why: The default operator is `Equal`. So `no-value` matches only a taint whose value is empty.
    b:
      says: Only the pod `any-value`.
      why: A toleration with no effect matches all three effects. So `no-effect` gets in too.
    d:
      says: All except `no-value`.
      why: "`NoExecute` sounds stronger, but it does not include `NoSchedule`. If a toleration names an effect, the taint must have the same one."
    a:
      says: "`any-value` and `no-effect`."
      why: "`Exists` matches any value, and a missing effect matches any effect. But a missing value is an empty value, which is not `gpu`. And `NoExecute` does not match `NoSchedule`."

unquoted-yes:
  scene: gpu-pool
  ask: "The taint's value is `yes`, and the toleration says `value: yes`. What happens?"
  answer: c
  myth: {claim: A toleration's value needs no quotes., predicts: a}
  options:
    c:
      says: The manifest is refused with an error.
      why: kubectl reads `yes`, `no`, `on`, `off`, `true` and `false` as booleans. The API server needs text, so put the value in quotes.
    a:
      says: The value is stored as "yes", and matches.
      why: On a command line, `yes` is text. But in YAML, kubectl reads it as the boolean true.
    b:
      says: The value is stored as the text "true".
      why: kubectl does read it as true. But the API server does not turn a boolean into text, so it refuses the pod.

two-taints:
  scene: gpu-pool
  ask: "`batch` selects the GPU pool, and tolerates only the spot taint. What happens to it?"
  answer: b
  options:
    c:
      says: It can run on either GPU node.
      why: A `nodeSelector` never cancels a taint. They are two filters, and a node must pass both. Both nodes still have the `dedicated` taint.
    a:
      says: It can run on worker-c2 only.
      why: One match is not enough. A toleration cancels only the taints that it matches, and the other taints still apply.
    b:
      says: It stays Pending, without a node.
      why: A pod must tolerate every `NoSchedule` taint of a node. `batch` does not tolerate `dedicated`, which both GPU nodes have.

prefer-no-schedule:
  ask: Five `reports` pods prefer worker-a1 with weight 100, the highest weight. What happens?
  answer: b
  myth: {claim: "`PreferNoSchedule` is only a weak hint.", predicts: a}
  options:
    a:
      says: One runs on worker-a1, and four run elsewhere.
      why: Node affinity gives a node 200 points at most, with any weight. Here the taint costs the node 300 points.
    b:
      says: All five run elsewhere, and none on worker-a1.
      why: The preference gives worker-a1 200 points, but the taint costs it 300. With the default settings, no other score counts as much as this one.
    c:
      says: Four run elsewhere, and one stays Pending.
      why: The taint and the preference are both scores. Scores only compare the nodes that passed the filters, so they never leave a pod Pending.

daemon-set:
  scene: gpu-pool
  ask: The manifest of `log-agent` has no tolerations. Which pods do you get?
  answer: c
  options:
    b:
      says: Seven pods, and three of them are Pending.
      why: The DaemonSet reads the taints itself. It makes no pod for a node whose taint would keep the pod away.
    a:
      says: Seven pods, and they are all Running.
      why: A DaemonSet's pods tolerate a few built-in taints automatically. The pool's taint and the control plane's taint are not among them.
    c:
      says: Four pods, and they are all Running.
      why: The DaemonSet makes no pod for the three tainted nodes. It reports that 4 of 4 pods are ready, but nobody collects the logs of those nodes.

cordoned:
  scene: gpu-pool
  ask: worker-c1 is cordoned. `visitor` selects that node, and tolerates everything. What happens to it?
  answer: a
  myth: {claim: The scheduler can place an application's pod on a cordoned node., predicts: a}
  options:
    a:
      says: It starts to run on worker-c1.
      why: A cordon works like the taint `node.kubernetes.io/unschedulable`, and `visitor` tolerates that too. So it can land on a node that you are about to switch off.
    b:
      says: It waits until the cordon is removed.
      why: That happens to an ordinary pod. But the scheduler treats a cordon as a taint, and this pod tolerates every taint.
    c:
      says: It is placed, and the kubelet refuses it.
      why: A cordon is only a rule for placing pods. The kubelet does not look at it.
