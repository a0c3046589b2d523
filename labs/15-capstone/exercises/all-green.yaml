minutes: 15
hints:
  - In which zones do the `api` pods run? Which other pods run on the `fast-` nodes?
  - Compare each `fast-` node with the table at the top of this lab. `!kubectl describe node fast-b2` shows that node's labels and taints.
  - Both fast nodes of zone-b have the wrong `pool`, and one has a taint with the wrong effect. Fixing them moves no pod, so replace the pods afterwards.
blanks:
  "pool=fast": "pool=____"
  "dedicated=fast:NoSchedule": "dedicated=fast:____"
  "deployment api reports": "deployment ____ ____"
solution:
  cell: |
    !kubectl label node fast-b1 fast-b2 pool=fast --overwrite
    !kubectl taint node fast-b2 dedicated=fast:NoSchedule dedicated:PreferNoSchedule-
    !kubectl rollout restart deployment api reports
  why: No node of zone-b matched the selector, so the constraint had only one domain. One domain is always even, so no pod was Pending. These rules apply only when a pod is placed, so the pods must be replaced.
right:
  - cell: |
      !kubectl taint nodes -l pool=fast-v2 dedicated=fast:NoSchedule --overwrite
      !kubectl label nodes -l pool=fast-v2 pool=fast --overwrite
      !kubectl delete pods -l 'app in (api,reports)'
wrong:
  - edit_solution: {"deployment api reports": "deployment reports"}
    feedback: one zone still has more than two `api` pods
  - cell: "!kubectl label node fast-b1 fast-b2 pool=fast --overwrite"
    feedback: the rules of `reports` also allow fast-b2
