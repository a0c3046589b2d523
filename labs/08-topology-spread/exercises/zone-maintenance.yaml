hints:
  - Drain zone-c yourself, and ask `lab.why("orders")` where the minimum comes from. Uncordon it before you check.
  - A cordoned node has a taint. Which field decides whether tainted nodes count?
  - 'Add `nodeTaintsPolicy: Honor` to the constraint.'
solution:
  edit_starter:
    ? |2-
                  matchLabels: {app: orders}
            containers:
    : |2-
                  matchLabels: {app: orders}
                nodeTaintsPolicy: Honor
            containers:
  why: A drained or dead zone is tainted, so it drops out of the count. The pods stay within `maxSkew` over the zones that are left.
right:
  - cell: '!kubectl patch deployment orders -p ''{"spec":{"template":{"spec":{"topologySpreadConstraints":[{"topologyKey":"topology.kubernetes.io/zone","nodeTaintsPolicy":"Honor","minDomains":2,"matchLabelKeys":["pod-template-hash"]}]}}}}'''
wrong:
  - edit_starter:
      DoNotSchedule: ScheduleAnyway
    feedback: is only a score
  - edit_starter:
      'maxSkew: 1': 'maxSkew: 2'
    feedback: Its `maxSkew` is 2
  - edit_solution:
      ? |
        Honor
      : |
        Honor
                  minDomains: 3
    feedback: may take no more pods
  - edit_starter:
      '      containers:': |2-
              tolerations:
                - {key: node.kubernetes.io/unschedulable, operator: Exists}
              containers:
    feedback: tolerates a cordon
