minutes: 12
hints:
  - Each node reports only its first failure. Find the node that has no second failure.
  - Look only at the nodes with `pool=apps`. One has both a cordon and a taint. To see what runs on the others, use `--field-selector spec.nodeName=NODE`.
  - "`archive` leaves too little memory on its node. `db` has a pod anti-affinity rule, which keeps `reports` off the node of `db`."
blanks:
  "worker-c1": "____"
solution:
  cell: "!kubectl taint node worker-c1 example.com/maintenance-"
  why: Two workers are outside the pool. worker-a1 has too little memory left, and worker-a2 has both a cordon and a taint. On worker-b1, the anti-affinity of `db` keeps `reports` out.
right:
  - cell: |
      !kubectl uncordon worker-a1
      !kubectl cordon worker-a1
      !kubectl taint node worker-c1 example.com/maintenance:NoSchedule-
wrong:
  - cell: "!kubectl taint node worker-b1 example.com/maintenance-"
    feedback: worker-b1 fails another filter
    lasting: true
  - cell: "!kubectl taint node worker-b1 worker-c1 example.com/maintenance-"
    feedback: You may remove only one
    lasting: true
  - cell: |
      !kubectl uncordon worker-a1
      !kubectl scale deployment archive --replicas=0
    feedback: not yours to change
    lasting: true
