minutes: 15
hints:
  - Read the reason in `kubectl describe pod -l app=mailer`, or run `lab.why("mailer")`. Whose rule is it?
  - '`kubectl get deployment ledger -o yaml` shows the rule. `kubectl get pods --show-labels` shows which pods have the label that it selects.'
  - '`ledger` only needs to avoid its own replicas. Make its term select a label that only its own pods have. Use **Pod affinity** on the board, or `kubectl patch`, which changes only the fields that you name.'
solution:
  cell: |
    !kubectl patch deployment ledger -p '{"spec":{"template":{"spec":{"affinity":{"podAntiAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":[{"labelSelector":{"matchLabels":{"app":"ledger"}},"topologyKey":"topology.kubernetes.io/zone"}]}}}}}}'
  why: '`ledger` avoided every pod with `tier=backend`, and it had a replica in each zone. So no other pod with that label could run on any worker. Select only the pods that you mean.'
blanks:
  "{\"app\":\"ledger\"}": "{\"____\":\"____\"}"
  "\"topology.kubernetes.io/zone\"": "\"____\""
right:
  - cell: |
      !kubectl patch deployment ledger -p '{"spec":{"template":{"spec":{"affinity":null,"topologySpreadConstraints":[{"labelSelector":{"matchLabels":{"app":"ledger"}},"topologyKey":"topology.kubernetes.io/zone","maxSkew":1,"whenUnsatisfiable":"DoNotSchedule"}]}}}}'
wrong:
  - cell: |
      !kubectl patch deployment ledger -p '{"spec":{"template":{"spec":{"affinity":null}}}}'
    feedback: the next may land on worker-a1 too
  - cell: |
      !kubectl patch deployment ledger -p '{"spec":{"template":{"spec":{"affinity":{"podAntiAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":[{"labelSelector":{"matchLabels":{"app":"ledger"}},"topologyKey":"kubernetes.io/hostname"}]}}}}}}'
    feedback: the next may land on worker-a2, in zone-a
  - cell: |
      !kubectl patch deployment mailer -p '{"spec":{"template":{"metadata":{"labels":{"tier":null}}}}}'
    feedback: not yours to change
  - cell: '!kubectl scale deployment ledger --replicas=2'
    feedback: It needs its 3
  - cell: '!kubectl label pods -l app=mailer tier-'
    feedback: has lost the label `tier=backend`, by hand
  - edit_solution:
      '"matchLabels":{"app":"ledger"}': '"matchLabels":{"tier":"backend"},"matchExpressions":[{"key":"app","operator":"NotIn","values":["mailer"]}]'
    feedback: selects more than its own pods
