hints:
  - Which pods does the constraint count in the middle of a rollout?
  - Each pod has its revision in the label `pod-template-hash`.
  - 'Add `matchLabelKeys: [pod-template-hash]` to the constraint, level with `labelSelector`.'
solution:
  edit_starter:
    ? |2-
                  matchLabels: {app: web}
            containers:
    : |2-
                  matchLabels: {app: web}
                matchLabelKeys: [pod-template-hash]
            containers:
  why: Each new pod now counts only its own revision. The new pods are even among themselves, whichever old ones go first.
right:
  - edit_starter:
      ? |2
              topologySpreadConstraints:
                - topologyKey: topology.kubernetes.io/zone
                  maxSkew: 1
                  whenUnsatisfiable: DoNotSchedule
                  labelSelector:
                    matchLabels: {app: web}
      : |2
              affinity:
                podAntiAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - topologyKey: topology.kubernetes.io/zone
                      labelSelector:
                        matchLabels: {app: web}
                      matchLabelKeys: [pod-template-hash]
  - edit_starter:
      "  replicas: 3\n": "  replicas: 3\n  strategy:\n    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}\n"
wrong:
  - edit_starter:
      ? |2
          replicas: 3
      : |2
          replicas: 3
          strategy:
            type: Recreate
    feedback: the task needs 2 at all times
  - edit_starter:
      ? |2-
                    matchLabels: {app: web}
              containers:
      : |2-
                    matchLabels: {app: web}
                  matchLabelKeys: [app.kubernetes.io/version]
              containers:
    feedback: The rule counts the old pods
  - edit_solution:
      DoNotSchedule: ScheduleAnyway
    feedback: is only a score
