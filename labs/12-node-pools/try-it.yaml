repair-the-pool:
  scene: late-taint
  steps:
    - ask: Where does `reports` go when its pods are replaced?
      do:
        - {open: Roll out, set: {Workload: reports}, press: Roll out}
      see: Both pods are now in `apps`, the only pool with no taint.
      expect:
        reports by pool: 2 on pool=apps
    - ask: Does one more toleration bring `logs` to the data pool?
      do:
        - open: Tolerations
          rule: new
          set: {Workload: logs, Key: dedicated, Operator: Equal, Value: data, Effect: NoSchedule}
          press: Apply
      see: Yes. Each of the three data nodes gets a `logs` pod.
      expect:
        logs by pool: 2 on pool=apps, 3 on pool=data, 2 on pool=ingress, 2 on pool=reserve
    - ask: You want to lend node-07 to `apps`. Is a new label enough for `reports` to use it?
      do:
        - {open: Label, set: {Node or zone: node-07, Key: pool, Value: apps}, press: Add label}
        - {open: Roll out, set: {Workload: reports}, press: Roll out}
      see: No. node-07 joins the `apps` group, but its old taint keeps `reports` out.
      expect:
        logs by pool: 3 on pool=apps, 2 on pool=data, 2 on pool=ingress, 2 on pool=reserve
      holds: reports_is_kept_off_node_07
