hints:
  - Each node reports only its first failure. Find the one that has no second.
  - Of the nodes with `pool=apps`, one is closed twice. See what runs on the others, with `--field-selector spec.nodeName=NODE`.
  - "`archive` leaves too little memory on its node, and `db` has a rule about its neighbours."
solution:
  cell: "!kubectl taint node worker-c1 example.com/maintenance-"
  why: Two workers are outside the pool. worker-a1 is full, worker-a2 has both a cordon and a taint, and on worker-b1 the anti-affinity of `db` keeps `reports` out.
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
    feedback: you may lift one
    lasting: true
  - cell: |
      !kubectl uncordon worker-a1
      !kubectl scale deployment archive --replicas=0
    feedback: not yours to change
    lasting: true
