change-the-winner:
  scene: shared-node
  board: {controls: [scale, rollout, taint]}
  steps:
    - ask: Do the same rules give another result when worker-b1 is empty?
      do:
        - {open: Scale, set: {Workload: batch, Replicas: 0}, press: Scale}
        - {open: Roll out, set: {Workload: checkout}, press: Roll out}
      see: Yes. Each node gets one pod, because free room now sends the second pod to worker-b1. Click the pod on worker-b1 to see its scores.
      expect: {checkout by node: "1 on worker-a1, 1 on worker-b1"}
    - ask: Do the pods stay apart in the next rollout, if `batch` is back?
      do:
        - {open: Scale, set: {Workload: batch, Replicas: 1}, press: Scale}
        - {open: Roll out, set: {Workload: checkout}, press: Roll out}
      see: No. Both land on worker-a1 again, although the rules of `checkout` did not change.
      expect: {checkout by node: 2 on worker-a1}
    - ask: Does a soft taint keep both pods off worker-a1?
      do:
        - {open: Taint, set: {Node or zone: worker-a1, Key: maintenance, Effect: PreferNoSchedule}, press: Add taint}
        - {open: Roll out, set: {Workload: checkout}, press: Roll out}
      see: No. The taint sends the first pod to worker-b1, but the second lands on worker-a1. For that pod, the preference and spreading give worker-a1 400 points, and the taint costs it only 300.
      expect: {checkout by node: "1 on worker-a1, 1 on worker-b1"}
