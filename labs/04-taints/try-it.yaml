enter-the-pool:
  scene: trainer-and-web
  steps:
    - ask: You change the toleration's value to `ml`. Can a new `trainer` pod enter the pool?
      do:
        - {open: Tolerations, rule: 1, set: {Workload: trainer, Value: ml}, press: Apply}
      see: No. The rollout's first new pod stays Pending, because `ml` is not `gpu`. The two old pods keep running.
      expect:
        trainer by pool: 2 on pool=gpu; 1 Pending
    - ask: Does the operator `Exists` let it in?
      do:
        - {open: Tolerations, rule: 1, set: {Workload: trainer, Operator: Exists}, press: Apply}
      see: Yes. `Exists` accepts any value, so the rollout finishes.
      expect:
        trainer by pool: 2 on pool=gpu
    - ask: You remove the pool's taint, but keep its label. Do new `web` pods stay out?
      do:
        - {open: Taint, set: {Node or zone: all of zone-c, Key: dedicated, Effect: NoSchedule}, press: Remove taint}
        - {open: Scale, set: {Workload: web, Replicas: 6}, press: Scale}
      see: No. Both new pods land in the pool. A label keeps no pod away.
      expect:
        web by pool: 2 on pool=gpu, 4 on nodes with no pool label

prefer-no-schedule:
  scene: retiring-node
  steps:
    - ask: Can a toleration cancel a `PreferNoSchedule` taint too?
      do:
        - open: Tolerations
          rule: new
          set: {Workload: reports, Key: example.com/retiring, Operator: Exists, Effect: PreferNoSchedule}
          press: Apply
      see: Yes. The new pod runs on worker-a1. The taint costs no points now, so the preference wins.
      expect:
        reports by node: 1 on worker-a1
    - ask: You remove the toleration again. Where does the next pod go?
      do:
        - {open: Tolerations, remove_rule: 1, set: {Workload: reports}, press: Apply}
      see: It goes to another worker, although worker-a1 has room. Click the pod to compare the TaintToleration and NodeAffinity scores.
      holds: reports_avoids_the_retiring_node
    - ask: You remove the taint. Does the pod return to worker-a1?
      do:
        - {open: Taint, set: {Node or zone: worker-a1, Key: example.com/retiring, Effect: PreferNoSchedule}, press: Remove taint}
      see: No. The taint is gone, but the scheduler never moves a running pod.
      expect:
        result: removed from worker-a1
      holds: reports_avoids_the_retiring_node
    - ask: Where does the pod of a new rollout go?
      do:
        - {open: Roll out, set: {Workload: reports}, press: Roll out}
      see: It goes to worker-a1. Without the taint, the preference wins.
      expect:
        reports by node: 1 on worker-a1
