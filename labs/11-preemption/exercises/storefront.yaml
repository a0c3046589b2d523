hints:
  - Compare the priorities of the pods. What does a pod get if it names no class?
  - One class in a cluster can be the `globalDefault`.
  - Create a default class between `low` and `high`. Then replace the waiting pod, which still has priority 0.
solution:
  cell: |
    # A class's value can't be edited, so one from an earlier try has to go.
    !kubectl delete priorityclass standard --ignore-not-found
    !kubectl create priorityclass standard --value=500 --global-default
    !kubectl rollout restart deployment storefront
  why: A pod with no class had priority 0, which is below `low`. A default class lifts every such pod, but only as it is created. Giving batch work a negative priority would have done as well.
right:
  - cell: |
      !kubectl delete priorityclass low
      !kubectl create priorityclass low --value=-5
      !kubectl delete pods -l app=reports
wrong:
  - cell: '!kubectl create priorityclass standard --value=500 --global-default'
    feedback: keeps the priority that it was created with
  - cell: '!kubectl create priorityclass standard --value=1000000 --global-default'
    feedback: would not make way
  - cell: '!kubectl scale deployment reports --replicas=0'
    feedback: not yours to change
