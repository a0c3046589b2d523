hints:
  - Which pods does the constraint count in the middle of a rollout?
  - Old and new pods differ in one label. `kubectl get pods --show-labels` shows the labels.
  - Add `matchLabelKeys` to the constraint, with the same indentation as `labelSelector`. Its value is a list of label names.
solution:
  edit_starter:
    ? |2-
                  matchLabels: {app: web}
            containers:
    : |2-
                  matchLabels: {app: web}
                matchLabelKeys: [pod-template-hash]
            containers:
  why: 'Each new pod now counts only its own revision. So the new pods are even, whichever old pod goes first. This has a cost: a zone with no room for a new pod can stop the rollout.'
blanks:
  "[pod-template-hash]": "[____]"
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
