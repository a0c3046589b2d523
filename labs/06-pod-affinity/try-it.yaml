change-the-domain:
  scene: six-replicas
  steps:
    - ask: How many pods run if each node is a domain?
      do:
        - {open: Pod affinity, rule: 1, set: {Workload: store, topologyKey: …/hostname}, press: Apply}
      see: All six run, one on each worker. The mark `r2` on a pod is not its rack. It means revision 2, the second version of the pod template. Each change to the rule makes a new revision.
      expect:
        store across node: 1/1/1/1/1/1 by node
    - ask: How many pods run if each zone is a domain?
      do:
        - {open: Pod affinity, rule: 1, set: {Workload: store, topologyKey: …/zone}, press: Apply}
      see: Three run, one in each zone, and three wait. Larger domains protect you from larger failures, but there are fewer of them.
      expect:
        store by zone: 1 on zone-a, 1 on zone-b, 1 on zone-c; 3 Pending
    - ask: You move worker-a2 to a new rack. How many pods run if each rack is a domain again?
      do:
        - {open: Label, set: {Node or zone: worker-a2, Key: rack, Value: r5}, press: Add label}
        - {open: Pod affinity, rule: 1, set: {Workload: store, topologyKey: rack}, press: Apply}
      see: Five run, and one waits. The scheduler knows only the labels, so a new value makes a new domain.
      expect:
        store across rack: 1/1/1/1/1 by rack; 1 Pending

move-the-cache:
  scene: beside-the-cache
  steps:
    - ask: Does `web` follow when the cache moves to another node?
      do:
        - {open: Cordon, set: {Node or zone: worker-b1}, press: Cordon}
        - {open: Delete pod, set: {Pod: {pod_of: cache}}, press: Delete pod}
      see: No. A new cache pod starts on another node, and all four `web` pods stay on worker-b1. The rule never moves a running pod.
      expect:
        web by node: 4 on worker-b1
      holds: cache_has_moved
    - ask: Where does a new `web` pod go?
      do:
        - {open: Cordon, set: {Node or zone: worker-b1}, press: Uncordon}
        - {open: Delete pod, set: {Pod: {pod_of: web}}, press: Delete pod}
      see: It goes to the cache's new node, although worker-b1 is open again. The other three stay on worker-b1.
      holds: one_web_pod_followed
    - ask: Where do the `web` pods run after a rollout?
      do:
        - {open: Roll out, set: {Workload: web}, press: Roll out}
      see: A rollout replaces every pod, and the scheduler places each new one. All four now run on the cache's node.
      holds: all_web_pods_followed
