drain-during-a-release:
  scene: stuck-shop
  steps:
    - ask: Can you drain a node that runs `shop`?
      do:
        - {open: Drain, set: {Node or zone: {node_of: shop}}, press: Drain}
      see: No. The node is cordoned, but its pod stays. The budget needs three available pods, and `shop` has only two.
      expect:
        result: budget
        shop by pool: 2 on pool=general; 3 Pending
    - ask: Does the rollout finish when you correct the mistake?
      do:
        - {open: nodeSelector, rule: 1, set: {Workload: shop, Value: general}, press: Apply}
      see: Yes. Four new pods run, and none is on the cordoned node.
      expect:
        shop: 4 Running within the 5 nodes that its rules allow
    - ask: Does the budget allow a drain now?
      do:
        - {open: Drain, set: {Node or zone: {node_of: shop}}, press: Drain}
      see: Yes. Four pods are available, and the budget needs only three. The evicted pod's replacement runs on another worker.
      expect:
        result: drained
        shop by pool: 4 on pool=general

close-a-zone:
  scene: even-search
  steps:
    - ask: You drain zone-b. Do its two `search` pods move to zone-a, which has room?
      do:
        - {open: Drain, set: {Node or zone: all of zone-b}, press: Drain}
      see: No, their replacements wait. The closed zone still counts, with 0 pods. So a third pod in zone-a would break `maxSkew`.
      expect:
        search by zone: 2 on zone-a; 2 Pending
    - ask: What changes if the constraint does not count closed nodes?
      do:
        - {open: Spread, rule: 1, set: {Workload: search, nodeTaintsPolicy: Honor}, press: Apply}
      see: All four pods run in zone-a, which is now the only domain.
      expect:
        search by zone: 4 on zone-a
    - ask: Do pods return when zone-b opens again?
      do:
        - {open: Drain, set: {Node or zone: all of zone-b}, press: Uncordon}
      see: No. The nodes of zone-b are open, but the scheduler does not move running pods.
      expect:
        search: "4 Running within the nodes that its rules allow: fast-a1, fast-a2, fast-b1, fast-b2"
        search by zone: 4 on zone-a
    - ask: Does a rollout make the zones even again?
      do:
        - {open: Roll out, set: {Workload: search}, press: Roll out}
      see: Yes. Each zone gets two new pods. This constraint has `matchLabelKeys`, so it does not count the old pods.
      expect:
        search by zone: 2 on zone-a, 2 on zone-b
