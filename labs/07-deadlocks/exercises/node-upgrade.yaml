hints:
  - '`kubectl get pdb` shows why the drain waits. `lab.why("checkout")` shows why the missing pod has no node.'
  - Without worker-a1 and worker-b1, how many nodes does the pool have? How many does `checkout` need?
  - A label decides which nodes are in the pool. One more node is not enough.
solution:
  cell: '!kubectl label node worker-a2 worker-b2 pool=core'
  why: The first new node takes the Pending pod, so the budget allows an eviction again. The second takes the replacement of the evicted pod. Keep one spare node for each node that can be closed at the same time.
blanks:
  "worker-a2 worker-b2 pool=core": "____ ____ pool=____"
right:
  - cell: '!kubectl label node worker-b2 worker-c2 pool=core'
    then:
      - lab.where("checkout")
      - '!kubectl drain worker-b1 --ignore-daemonsets'
wrong:
  - cell: '!kubectl label node worker-a2 pool=core'
    feedback: its pod has nowhere to go
  - cell: '!kubectl delete pdb checkout'
    feedback: "`checkout` has been deleted"
    lasting: true
  - cell: '!kubectl uncordon worker-a1'
    feedback: worker-a1 has been uncordoned
  - cell: '!kubectl uncordon worker-b1'
    feedback: the budget still refuses
  - cell: '!kubectl scale deployment checkout --replicas=2'
    feedback: not yours to change
