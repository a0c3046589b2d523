no-execute:
  scene: tenants
  ask: worker-a1 gets the taint `example.com/maintenance:NoExecute`. Which pods are evicted at once?
  answer: b
  options:
    c:
      says: Both `web` and `cache`.
      why: "`tolerationSeconds` is how long a pod may stay after the taint appears. `cache` has one hour."
    a:
      says: All three pods.
      why: A toleration for `NoExecute` also protects a pod that is already running. Only `web` has no such toleration.
    b:
      says: Only `web`.
      why: Without a toleration, a pod is evicted at once. With `tolerationSeconds`, it is evicted when that time is over. With a toleration but no time limit, it stays.

untainted:
  scene: tenants
  ask: You remove the taint before the hour is over. What happens?
  answer: a
  options:
    a:
      says: "`cache` stays, and `web` keeps its new node."
      why: Removing the taint stops the countdown of `cache`. But the old `web` pod is gone, and the scheduler never moves the new one.
    c:
      says: "`cache` is still evicted after its hour."
      why: The countdown runs only while the taint is there. So a pod can stay on its node through a short problem.
    b:
      says: "`cache` stays, and `web` returns to worker-a1."
      why: The old `web` pod no longer exists. Its replacement already has a node, and the scheduler never moves a pod.

dead-node:
  scene: two-services
  ask: worker-b1 stops reporting. What do you see after half a minute?
  answer: c
  myth:
    claim: Kubernetes can evict a pod, and still list it for as long as its node is silent.
    predicts: c
  options:
    b:
      says: Only `api` has a new pod. Its old pod is gone.
      why: A pod leaves the list when its kubelet reports that the containers have stopped. This kubelet reports nothing.
    c:
      says: Only `api` has a new pod. Its old pod is still listed.
      why: The old `api` pod is evicted, but it stays `Terminating`, because no kubelet reports its end. `web` gets no new pod until its 300 seconds are over.
    a:
      says: Both have a new pod. Their old pods are gone.
      why: The node may only have a short network problem. So Kubernetes waits for each pod's `tolerationSeconds`, and `web` has 300.

budget:
  scene: tight-checkout
  ask: worker-c2 gets a `NoExecute` taint. What happens to the last running `checkout` pod?
  answer: c
  myth: {claim: A `NoExecute` taint is a gentler way to empty a node than a drain., predicts: a}
  options:
    c:
      says: It is deleted at once, and `checkout` is down.
      why: A drain asks for an eviction, and the budget can refuse. The controller for taints does not ask. It simply deletes the pod.
    b:
      says: It is evicted after a new pod starts.
      why: A rollout can start the new pod first. An eviction cannot. The Deployment makes a new pod only after the old one is evicted.
    a:
      says: It is protected by the budget, and stays.
      why: The API server checks the budget only when somebody asks for an eviction, as a drain does. The controller for taints simply deletes the pod.

countdown:
  ask: The node of `report` gets the taint. What is left after the 10 seconds?
  answer: c
  options:
    a:
      says: A `report` pod on another node.
      why: A pod never moves. `web` only seemed to move, because its Deployment made a new pod.
    b:
      says: A Failed pod, marked as Evicted.
      why: A kubelet leaves such a pod when its node has too little memory or disk space. A taint deletes the pod completely.
    c:
      says: No pod with that name.
      why: A taint evicts a pod by deleting it. `report` has no Deployment, so nothing makes a new pod.

late-arrival:
  ask: "`backup` tolerates the taint for only 600 seconds, and the taint is already there. What happens to the pod?"
  answer: b
  myth:
    claim: The scheduler can place a pod on a node that is going to evict it.
    predicts: b
  options:
    a:
      says: It stays Pending until the taint is removed.
      why: The scheduler only asks whether a toleration matches the taint. It does not read `tolerationSeconds`.
    b:
      says: It runs on worker-a1, with a countdown.
      why: The scheduler sees a matching toleration, and ignores the seconds. The countdown starts when the pod gets its node.
    c:
      says: It runs there without any time limit.
      why: The time limit also applies to a pod that arrives after the taint. Its countdown starts when it gets its node.

own-tolerations:
  ask: The manifest of `batch` lists one toleration. Which tolerations does the pod have after you create it?
  answer: b
  myth: {claim: Your own tolerations replace the default ones., predicts: a}
  options:
    b:
      says: Its own, and both default ones.
      why: The API server adds each default to your list. It leaves one out only if a toleration of yours already covers that key and effect.
    a:
      says: Its own, in place of the defaults.
      why: Most defaults only fill an empty field. These two are different, because they are added to your list.
    c:
      says: Only the two defaults.
      why: The API server does not compare tolerations with the nodes. A toleration that matches no taint is stored, and does nothing.

rush:
  scene: tolerant-crawler
  ask: worker-a1 gets a `NoExecute` taint, which evicts the `indexer` pod there. Where are the two `crawler` pods afterwards?
  answer: a
  myth: {claim: Running pods that tolerate everything move to a tainted node., predicts: b}
  options:
    b:
      says: Both are on worker-a1.
      why: worker-a1 does have more room now. But room matters only when a pod is placed, and both pods already have a node.
    a:
      says: One is on each node.
      why: The pod on worker-a1 tolerates the taint, so it stays. The other pod stays too, because the scheduler never moves a pod to a better node.
    c:
      says: Both are on the untainted node.
      why: A toleration with no key and no effect also matches `NoExecute`. This one has no time limit, so the pod is never evicted.

storm:
  scene: busy-shop
  ask: Four workers get a `NoExecute` taint. The other two each have room for one more `shop` pod. What happens?
  answer: b
  options:
    c:
      says: Four are evicted, and all their replacements run.
      why: A replacement is a new pod like any other. Its requests must fit on a node, and there is room for only two.
    a:
      says: Two are evicted, and two wait on their nodes.
      why: The controller for taints does not ask whether there is room. It deletes all four pods first.
    b:
      says: Four are evicted, and two new pods stay Pending.
      why: An eviction does not check that the new pod has a place to go. `shop` has lost two of its six pods, and the rest are in one zone.
