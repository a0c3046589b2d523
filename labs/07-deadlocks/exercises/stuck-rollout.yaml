hints:
  - Every node of the pool has an old pod. What must happen before a new pod can start?
  - 25% of 3 replicas rounds down to 0, so no old pod may go first.
  - One of the two limits says how many replicas may be missing. Give it a whole number that keeps two pods running.
solution:
  edit_starter:
    'maxSurge: 25%, maxUnavailable: 25%': 'maxSurge: 0, maxUnavailable: 1'
  why: One old pod goes first, and a new pod takes its node. An extra pod would only wait, so `maxSurge` can be 0. The cost is that only two pods run during each rollout.
blanks:
  "maxUnavailable: 1": "maxUnavailable: ____"
right:
  - cell: '!kubectl patch deployment checkout -p ''{"spec":{"strategy":{"rollingUpdate":{"maxUnavailable":"34%"}}}}'''
wrong:
  - edit_starter:
      'maxSurge: 25%': 'maxSurge: 100%'
    feedback: the rollout has stopped with 0 of 3
  - edit_starter:
      'rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}': 'type: Recreate'
    feedback: the task needs 2 at all times
  - cell: '!kubectl rollout undo deployment checkout'
    feedback: have lost the setting `RELEASE=hotfix`
  - edit_solution:
      ? |-
        matchLabels: {app: checkout}
              containers:
      : |-
        matchLabels: {app: checkout}
                      matchLabelKeys: [pod-template-hash]
              containers:
    feedback: a pod looks only at its own revision
  - cell: '!kubectl label node worker-a2 pool=core'
    feedback: has gained the label `pool=core`
    lasting: true
