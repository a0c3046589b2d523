# The card's instructions are made from `do`. `schedlab verify` follows them, and tests `expect`.
third-pod:
  scene: running
  steps:
    - ask: The pool's nodes get a taint. Can a third pod join the first two?
      do:
        - open: Taint
          set: {Node or zone: all of zone-c, Key: dedicated, Effect: NoSchedule}
          press: Add taint
        - {open: Scale, set: {Workload: reports, Replicas: 3}, press: Scale}
      see: No. The first two pods stay, and the new pod waits for a node.
      expect: {reports by pool: 2 on pool=analytics; 1 Pending}
