one-node-at-a-time:
  scene: half-drained
  steps:
    - ask: The update of worker-c1 is finished, and you open it again. Where does the Pending pod go?
      do:
        - {open: Drain, set: {Node or zone: worker-c1}, press: Uncordon}
      see: It runs on worker-c1. Two `checkout` pods are available again.
      expect:
        checkout by node: 1 on worker-c1, 1 on worker-c2
    - ask: Does the budget allow the drain of worker-c2 now?
      do:
        - {open: Drain, set: {Node or zone: worker-c2}, press: Drain}
      see: Yes. The pod on worker-c1 is enough for the budget. The evicted pod's replacement is Pending.
      expect:
        result: "worker-c2 drained: 1 pod evicted"
        checkout by node: 1 on worker-c1; 1 Pending
    - ask: By mistake, you drain worker-c1 again. Does `checkout` go down?
      do:
        - {open: Drain, set: {Node or zone: worker-c1}, press: Drain}
      see: No. The node is cordoned, but the budget refuses the eviction, and the pod keeps running.
      expect:
        result: budget
        checkout by node: 1 on worker-c1; 1 Pending

several-taints:
  scene: tenants
  board: {controls: [taint]}
  steps:
    - ask: None of the three pods tolerates the effect `NoSchedule`. Does that taint evict any of them?
      do:
        - open: Taint
          set: {Node or zone: worker-a1, Key: example.com/maintenance, Effect: NoSchedule}
          press: Add taint
      see: No. The taint appears on worker-a1, and all three pods stay.
      expect:
        result: worker-a1 tainted
        web by node: 1 on worker-a1
        cache by node: 1 on worker-a1
        monitor by node: 1 on worker-a1
    - ask: You add the same key with `NoExecute`. Which pods does the preview name?
      do:
        - open: Taint
          set: {Node or zone: worker-a1, Key: example.com/maintenance, Effect: NoExecute}
          press: Add taint
      see: It names `web` (at once) and `cache` (after 3600 seconds). Then `web` gets a new pod on another node.
      expect:
        preview: "Would evict after 3600 s: cache"
        web: 1 Running within the 5 nodes that its rules allow
        cache by node: 1 on worker-a1
        monitor by node: 1 on worker-a1
    - ask: You add a `NoExecute` taint with another key. Does `cache` still get the rest of its hour?
      do:
        - open: Taint
          set: {Node or zone: worker-a1, Key: example.com/power-cut, Effect: NoExecute}
          press: Add taint
      see: No. `cache` and `monitor` are both evicted at once. To stay, a pod must tolerate every `NoExecute` taint of its node.
      expect:
        cache: 1 Running within the 5 nodes that its rules allow
        monitor: 1 Running within the 5 nodes that its rules allow
