follow-the-label:
  scene: running-db
  board: {controls: [label, scale, node-selector]}
  steps:
    - ask: worker-c1 has a slow disk. Will the scheduler believe a false label?
      do:
        - {open: Label, set: {Node or zone: worker-c1, Key: disk, Value: ssd}, press: Add label}
        - {open: Scale, set: {Workload: db, Replicas: 3}, press: Scale}
      see: Yes. The new pod goes to worker-c1, the emptiest node that matches. The scheduler reads the label, and never looks at the real disk.
      expect:
        db by node: 1 on worker-a1, 1 on worker-b1, 1 on worker-c1
    - ask: What happens if the selector matches no node?
      do:
        - {open: nodeSelector, rule: 1, set: {Workload: db, Key: disk, Value: nvme}, press: Apply}
      see: The pod template has changed, so a rollout starts. Its first new pod, marked `r2`, waits for a node. The three old pods keep running.
      expect:
        db by node: 1 on worker-a1, 1 on worker-b1, 1 on worker-c1; 1 Pending
    - ask: Is one matching node enough to finish the rollout?
      do:
        - {open: Label, set: {Node or zone: worker-a2, Key: disk, Value: nvme}, press: Add label}
      see: Yes. New pods replace the old ones, one at a time. All three run on worker-a2.
      expect:
        db: 3 Running on worker-a2
