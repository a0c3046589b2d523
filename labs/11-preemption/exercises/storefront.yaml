hints:
  - Compare the priorities of the pods. What priority does a pod get if it names no class?
  - 'You cannot name a class in `storefront`, but you can create a class. One class in a cluster can have `globalDefault: true`.'
  - Create a default class with a value between `low` and `high`. Then replace the waiting pod, which still has priority 0.
solution:
  cell: |
    # A class's value cannot be edited, so first delete any earlier try.
    !kubectl delete priorityclass standard --ignore-not-found
    !kubectl create priorityclass standard --value=500 --global-default
    !kubectl rollout restart deployment storefront
  why: A pod with no class had priority 0, which is below `low`. A default class gives its value to each such pod, but only when the pod is created. A negative value for `low` would also work.
blanks:
  "--value=500": "--value=____"
  "restart deployment storefront": "restart deployment ____"
right:
  - cell: |
      !kubectl delete priorityclass low
      !kubectl create priorityclass low --value=-5
      !kubectl delete pods -l app=reports
wrong:
  - cell: '!kubectl create priorityclass standard --value=500 --global-default'
    feedback: keeps the priority that it was created with
  - cell: '!kubectl create priorityclass standard --value=1000000 --global-default'
    feedback: could not be preempted by `high`
  - cell: '!kubectl scale deployment reports --replicas=0'
    feedback: not yours to change
