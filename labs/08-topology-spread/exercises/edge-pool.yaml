hints:
  - '`lab.why("gateway")` gives a different reason for worker-b1 than for the nodes of zone-a.'
  - Spread sends the fourth pod out of zone-a, and anti-affinity wants a node of its own for it.
  - Give `pool=edge` to a worker outside zone-a.
solution:
  cell: '!kubectl label node worker-b2 pool=edge'
  why: 'With both rules hard, the smallest zone sets the ceiling: a zone of one node holds one pod, so no other zone may hold more than two. More nodes in zone-a would never help.'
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
