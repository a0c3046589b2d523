free-the-rollout:
  scene: during-a-release
  steps:
    - ask: Does the rollout continue if you allow more extra pods?
      do:
        - {open: Roll out, set: {Workload: checkout, maxSurge: 3, maxUnavailable: 0}, press: Set strategy}
      see: No. Now three new pods wait. An extra pod still needs a free node.
      expect:
        checkout by node: 1 on worker-a1, 1 on worker-b1, 1 on worker-c1; 3 Pending
    - ask: Is one more node enough for three new pods?
      do:
        - {open: Label, set: {Node or zone: worker-a2, Key: pool, Value: core}, press: Add label}
      see: Yes. One new pod takes worker-a2. Then each old pod that goes frees a node. This cure costs one spare node.
      expect:
        checkout across node: 1/1/1/0/0/0 by node
      holds: all_replaced
    - ask: Does the next rollout finish too, with no more help?
      do:
        - {open: Roll out, set: {Workload: checkout}, press: Roll out}
      see: Yes, and the pods now show `r3`. Each rollout ends with one node of the pool free, so the next one can start there.
      expect:
        checkout across node: 1/1/1/0/0/0 by node
      holds: restart_has_finished
