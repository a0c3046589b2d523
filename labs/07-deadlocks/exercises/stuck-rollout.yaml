hints:
  - Every node of the pool is taken. What has to happen before a new pod can land?
  - 25% of 3 replicas rounds down to 0, so no old pod may go first.
  - 'Set `maxUnavailable: 1`.'
solution:
  edit_starter:
    'maxSurge: 25%, maxUnavailable: 25%': 'maxSurge: 0, maxUnavailable: 1'
  why: One old pod goes first, and its node takes the new one. A surge pod would only wait, so `maxSurge` may as well be 0. The price is two pods, not three, during each rollout.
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
