hints:
  - Read the Pending pod's message as a funnel. Which filter do the last nodes fail, and what holds that resource?
  - "`kubectl get pods -A -o wide` looks in every namespace. And look at the taints of the nodes where `search` does run."
  - Delete the two pods in `scratch`. Then take the night's toleration back, with a patch or with `kubectl rollout undo`.
solution:
  cell: |
    !kubectl delete pods --all -n scratch
    !kubectl patch deployment search -p '{"spec":{"template":{"spec":{"tolerations":[{"key":"dedicated","value":"search","effect":"NoSchedule"}]}}}}'
  why: Two forgotten pods held the memory of two nodes. The toleration seemed to help only because it put a replica on a node with a failing disk.
right:
  - cell: |
      !kubectl delete namespace scratch --wait=false
      !kubectl delete pods --all -n scratch
      !kubectl rollout undo deployment search
  - cell: |
      !kubectl patch deployment search -p '{"spec":{"template":{"spec":{"tolerations":[{"key":"dedicated","operator":"Exists"}]}}}}'
      !kubectl delete pod test-1 test-2 -n scratch
  - cell: |
      !kubectl delete namespace scratch
      !kubectl rollout undo deployment search
wrong:
  - cell: "!kubectl delete pods --all -n scratch"
    feedback: a toleration with no key
  - cell: "!kubectl rollout undo deployment search"
    feedback: 1 Pending
  - cell: |
      !kubectl delete pods --all -n scratch
      !kubectl patch deployment search -p '{"spec":{"template":{"spec":{"tolerations":[{"key":"dedicated","operator":"Exists"},{"key":"example.com/failing-disk","operator":"Exists"}]}}}}'
    feedback: can land on a failing disk
mutants:
  the nodes by name: sound  # the task asks only that it stay in its pool
