hints:
  - While zone-c is drained, which zone is the emptiest? How high is the ceiling for the other two?
  - A cordoned node has a taint. Which field decides whether nodes with a taint count?
  - Add one of the two policies to the constraint. The table of which nodes count, above, lists them.
solution:
  edit_starter:
    ? |2-
                  matchLabels: {app: orders}
            containers:
    : |2-
                  matchLabels: {app: orders}
                nodeTaintsPolicy: Honor
            containers:
  why: The nodes of a drained or failed zone have taints, so that zone is left out of the count. New pods stay within `maxSkew` over the other zones.
blanks:
  "nodeTaintsPolicy: Honor": "nodeTaintsPolicy: ____"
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
