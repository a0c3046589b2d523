raise-the-ceiling:
  scene: one-in-each-zone
  steps:
    - ask: zone-c closes, but keeps its one pod. How many of seven replicas run?
      do:
        - {open: Cordon, set: {Node or zone: all of zone-c}, press: Cordon}
        - {open: Scale, set: {Workload: web, Replicas: 7}, press: Scale}
      see: Five run, and two wait. The emptiest zone has 1 pod, so the ceiling is 1 + 1 = 2.
      expect:
        web by zone: 2 on zone-a, 2 on zone-b, 1 on zone-c; 2 Pending
    - ask: All pods are replaced, so zone-c becomes empty. How many run with a `maxSkew` of 3?
      do:
        - {open: Spread, rule: 1, set: {Workload: web, maxSkew: 3}, press: Apply}
      see: Six run, and one waits. The ceiling is now 0 + 3 = 3.
      expect:
        web by zone: 3 on zone-a, 3 on zone-b; 1 Pending
    - ask: How many run if the constraint is soft?
      do:
        - {open: Spread, rule: 1, set: {Workload: web, whenUnsatisfiable: ScheduleAnyway}, press: Apply}
      see: All seven run. A soft constraint has no ceiling. It gives emptier zones more points, but it guarantees nothing.
      expect:
        web: "7 Running within the nodes that its rules allow: worker-a1, worker-a2, worker-b1, worker-b2"
