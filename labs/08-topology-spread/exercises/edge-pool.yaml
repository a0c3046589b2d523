hints:
  - Run `lab.why("gateway")`. The reason for worker-b1 is different from the reason for the nodes of zone-a.
  - The spread constraint keeps the fourth pod out of zone-a. The anti-affinity says that this pod needs a node of its own.
  - The pool needs one more worker. Think about which zones it may be in.
solution:
  cell: '!kubectl label node worker-b2 pool=edge'
  why: Both rules are hard, so the smallest zone sets the ceiling. A zone with one node holds one pod, so no other zone may hold more than two. More nodes in zone-a would not help.
blanks:
  "worker-b2": "____"
right:
  - cell: '!kubectl label node worker-c1 pool=edge'
wrong:
  - cell: '!kubectl label node worker-a3 topology.kubernetes.io/zone=zone-b --overwrite'
    feedback: in place of `topology.kubernetes.io/zone=zone-a`
    lasting: true
  - cell: '!kubectl label node worker-b1 pool-'
    feedback: no longer spans two zones
    lasting: true
  - cell: '!kubectl scale deployment gateway --replicas=3'
    feedback: not yours to change
