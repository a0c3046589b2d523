minutes: 10
hints:
  - Compare the two new nodes with worker-c1, on the board or with `lab.why("trainer")`. Each has a different problem.
  - A node of the pool needs the label and the taint. To change the value of a taint, add `--overwrite` to `kubectl taint`.
  - One `web` pod already runs on worker-b2, and the new taint does not move it. Replace that pod after you add the taint.
solution:
  cell: |
    !kubectl taint node worker-b2 worker-c2 dedicated=gpu:NoSchedule --overwrite
    !kubectl label node worker-b2 pool=gpu
    !kubectl rollout restart deployment web
  why: worker-c2 had a typing mistake in its taint. worker-b2 had no taint and no label. Add the taint before you replace `web`, or a new `web` pod may land on worker-b2 again.
blanks:
  dedicated=gpu:NoSchedule: ____=____:____
  pool=gpu: ____=____
  deployment web: deployment ____
right:
  - cell: |
      !kubectl taint node worker-c2 dedicated-
      !kubectl taint node worker-b2 worker-c2 dedicated=gpu:NoSchedule
      !kubectl drain worker-b2 --ignore-daemonsets --timeout=120s
      !kubectl label node worker-b2 pool=gpu
      !kubectl uncordon worker-b2
wrong:
  - edit_solution: {"!kubectl rollout restart deployment web": ""}
    feedback: NoSchedule stops only new pods
  - edit_solution: {"!kubectl label node worker-b2 pool=gpu": ""}
    feedback: worker-b2 is still closed
  - cell: |
      !kubectl taint node worker-c2 dedicated-
      !kubectl label node worker-b2 pool=gpu
    feedback: is open to `web`
  - cell: "!kubectl scale deployment trainer --replicas=1"
    feedback: not yours to change
