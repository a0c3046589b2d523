change-the-scheduler:
  scene: tiny-runs
  steps:
    - ask: Does `tiny` avoid a cordoned node?
      do:
        - {open: Cordon, set: {Node or zone: worker-b2}, press: Cordon}
        - {open: Scale, set: {Workload: web, Replicas: 6}, press: Scale}
      see: No. Every worker gets one pod, including worker-b2.
      holds: is_on_every_worker
    - ask: Which workers become empty if the default scheduler places `web`?
      do:
        - {open: Scheduler, set: {Workload: web, schedulerName: default-scheduler}, press: Set scheduler}
      see: worker-a1 and worker-b2. A rollout replaces the pods, and this scheduler obeys the taint and the cordon.
      expect:
        web: "6 Running within the nodes that its rules allow: worker-a2, worker-b1, worker-c1, worker-c2"
    - ask: Does a mistake in the scheduler's name stop all of `web`?
      do:
        - {open: Scheduler, set: {Workload: web, schedulerName: default}, press: Set scheduler}
      see: No. No scheduler is named `default`, so three new pods wait. The rollout stops, and five old pods keep running.
      holds: rollout_is_stuck
