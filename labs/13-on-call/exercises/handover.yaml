minutes: 15
hints:
  - Read the Pending pod's message as a funnel. Which filter do the pool's nodes fail? Which pods have requested that resource?
  - "`kubectl get pods -A -o wide` looks in every namespace. Also look at the taints of the nodes where `search` does run."
  - Two forgotten pods must go. Then remove your colleague's toleration, with a patch or with `kubectl rollout undo`. `search` must still tolerate its pool's taint.
blanks:
  "-n scratch": "-n ____"
  '"key":"dedicated","value":"search"': '"key":"____","value":"____"'
solution:
  cell: |
    !kubectl delete pods --all -n scratch
    !kubectl patch deployment search -p '{"spec":{"template":{"spec":{"tolerations":[{"key":"dedicated","value":"search","effect":"NoSchedule"}]}}}}'
  why: Two forgotten pods had requested most of the memory of two nodes. The new toleration seemed to help, but only because it put a replica on a node with a failing disk.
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
