change-the-order:
  scene: after-preemption
  steps:
    - ask: Which pod is the victim if `reports` gets the class `high`?
      do:
        - {open: Priority, set: {Workload: reports, PriorityClass: "high (10,000)"}, press: Apply}
      see: "`search` is deleted, and both `reports` pods land on worker-b1. Deleting only `mailer` would not make enough room."
      expect:
        reports by node: 2 on worker-b1
        search by node: none Running; 1 Pending
        mailer by node: 1 on worker-a1
    - ask: Which pod gets the room if `checkout` stops?
      do:
        - {open: Scale, set: {Workload: checkout, Replicas: 0}, press: Scale}
      see: The waiting `search` pod lands on worker-a1. It needs no victim.
      expect:
        search by node: 1 on worker-a1
        mailer by node: 1 on worker-a1
    - ask: When `checkout` comes back, does it preempt `reports` again?
      do:
        - {open: Scale, set: {Workload: checkout, Replicas: 1}, press: Scale}
      see: No, it preempts `search`. The pods of `reports` now have the same priority as `checkout`, and a victim's priority must be lower.
      expect:
        checkout by node: 1 on worker-a1
        reports by node: 2 on worker-b1
        search by node: none Running; 1 Pending
