empty-and-fill:
  steps:
    - ask: What does a NoExecute taint do to the pods on a node?
      do:
        - open: Taint
          set: {Node or zone: worker-a1, Key: broken, Value: "", Effect: NoExecute}
          press: Add taint
      see: The pods on worker-a1 are evicted. New pods replace them on other nodes.
      holds: all_run_and_worker_a1_is_empty
    - ask: Do the pods return when you remove the taint?
      do:
        - open: Taint
          set: {Node or zone: worker-a1, Key: broken, Effect: NoExecute}
          press: Remove taint
      see: No. The taint is gone, but worker-a1 stays empty. The scheduler never moves a running pod.
      holds: all_run_and_worker_a1_is_empty
    - ask: If you ask for 20 replicas of `batch`, which runs out first, CPU or memory?
      do:
        - {open: Scale, set: {Workload: batch, Replicas: 20}, press: Scale}
      see: CPU runs out, and some pods wait. Click a waiting pod to see why.
      holds: batch_waits_for_cpu

close-a-zone:
  steps:
    - ask: Where do the `web` pods of zone-b go when you drain that zone?
      do:
        - {open: Drain, set: {Node or zone: all of zone-b}, press: Drain}
      see: Their two replacements wait. The spread rule still counts the empty zone, so the other zones may not grow.
      holds: two_web_pods_wait
    - ask: What if the rule ignores nodes with a taint? A cordoned node has one.
      do:
        - {open: Spread, rule: 1, set: {Workload: web, nodeTaintsPolicy: Honor}, press: Apply}
      see: The rule no longer counts zone-b. All six pods now run in the other two zones. They may be uneven, because the rule also counted the old pods during the rollout.
      holds: web_runs_outside_zone_b
    - ask: Do the pods spread out again when zone-b is back?
      do:
        - {open: Drain, set: {Node or zone: all of zone-b}, press: Uncordon}
      see: No. The cordons are gone, but zone-b has no `web` pod. The rule applies only when a pod is placed.
      holds: web_runs_outside_zone_b

one-per-node:
  steps:
    - ask: Can three `cache` pods each have their own SSD node?
      do:
        - open: Pod affinity
          rule: new
          set:
            Workload: cache
            Kind: podAntiAffinity
            Rule: required
            topologyKey: …/hostname
            Pods labelled: app=cache
          press: Apply
        - {open: Scale, set: {Workload: cache, Replicas: 3}, press: Scale}
      see: Yes. worker-a1, worker-b1 and worker-c1 each have one.
      expect:
        cache by zone: 1 on zone-a, 1 on zone-b, 1 on zone-c
    - ask: Can a rollout replace those three pods?
      do:
        - {open: Roll out, set: {Workload: cache}, press: Roll out}
      see: No. The first new pod waits, because each SSD node has an old pod. No old pod stops until a new pod runs.
      holds: cache_rollout_is_stuck
    - ask: What if one old pod may stop first?
      do:
        - {open: Roll out, set: {Workload: cache, maxUnavailable: 1}, press: Set strategy}
      see: The rollout finishes, one pod at a time.
      holds: cache_rollout_is_done
