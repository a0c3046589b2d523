hints:
  - The pool's third node should be empty. `kubectl get pods -o wide` shows what runs there.
  - Why could `reports` land on that node, but not on the other two? Compare their taints, with `kubectl describe node NAME`.
  - Give the third node the same taint as the other two. Then delete the `reports` pod.
solution:
  cell: |
    !kubectl taint node worker-c1 dedicated=payments:NoSchedule
    !kubectl delete pod -l app=reports
  why: The room for a surge pod is empty between rollouts, and the scheduler likes empty nodes. So that room needs a taint too. Add the taint first, or the new `reports` pod may land there again.
blanks:
  "worker-c1 dedicated=payments:NoSchedule": "____ dedicated=____:____"
  "app=reports": "app=____"
right:
  - cell: "!kubectl taint nodes -l pool=payments dedicated=payments:NoExecute"
wrong:
  - cell: "!kubectl delete pod -l app=reports"
    feedback: nothing keeps other pods off worker-c1
  - cell: "!kubectl taint node worker-c1 dedicated=payments:NoSchedule"
    feedback: NoSchedule moves no pod
  - cell: "!kubectl scale deployment reports --replicas=0"
    feedback: not yours to change
