hints:
  - '`lab.why("storefront")` lists everything that closes each node. Which of those things are still needed?'
  - The maintenance is over, but the disk is still failing. Each node of zone-a is closed in two ways.
  - '`kubectl taint node NAME KEY-` removes all taints with that key. A cordon needs a different command.'
solution:
  cell: |
    !kubectl taint node worker-a1 worker-a2 example.com/maintenance-
    !kubectl uncordon worker-a2
  why: The old taints and the cordon did no harm while the other nodes had room, so nobody noticed them. But they closed the spare nodes that were needed when the disk failed.
blanks:
  example.com/maintenance-: ____-
  uncordon worker-a2: ____ worker-a2
right:
  - cell: |
      !kubectl uncordon -l topology.kubernetes.io/zone=zone-a
      !kubectl taint node worker-a1 example.com/maintenance:NoExecute- example.com/maintenance:NoSchedule-
      !kubectl taint node worker-a2 example.com/maintenance:NoSchedule-
wrong:
  - edit_solution: {"!kubectl uncordon worker-a2": ""}
    feedback: 1 Pending
  - cell: "!kubectl taint node worker-a1 example.com/maintenance:NoExecute-"
    feedback: 2 Pending
  - edit_solution: {"!kubectl uncordon worker-a2": "!kubectl taint node worker-b1 example.com/failing-disk-"}
    feedback: its disk is still failing
  - cell: "!kubectl scale deployment storefront --replicas=3"
    feedback: not yours to change
