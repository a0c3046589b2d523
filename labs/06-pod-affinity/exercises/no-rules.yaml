hints:
  - Read the reason in `kubectl describe pod -l app=mailer`, or ask `lab.why("mailer")`. Whose rule is it?
  - '`kubectl get deployment ledger -o yaml` shows the rule, and `kubectl get pods --show-labels` shows every pod that it selects.'
  - '`ledger` means to avoid its own replicas. Make its term select `app: ledger`, and keep the zone as the key.'
solution:
  cell: |
    !kubectl patch deployment ledger -p '{"spec":{"template":{"spec":{"affinity":{"podAntiAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":[{"labelSelector":{"matchLabels":{"app":"ledger"}},"topologyKey":"topology.kubernetes.io/zone"}]}}}}}}'
  why: '`ledger` avoided every `tier: backend` pod, and had a replica in each zone. That closed the whole cluster to the rest of the tier. Select only the pods that you mean.'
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
