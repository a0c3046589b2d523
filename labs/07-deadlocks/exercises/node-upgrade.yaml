hints:
  - '`kubectl get pdb` shows why the drain waits, and `lab.why("checkout")` shows what the budget is waiting for.'
  - With worker-a1 and worker-b1 both out, how many nodes does the pool have, and how many does `checkout` need?
  - Give two more workers the label `pool=core`.
solution:
  cell: '!kubectl label node worker-a2 worker-b2 pool=core'
  why: The first new node takes the Pending pod, which frees the budget. The second takes the pod that the drain evicts. A pool needs a spare node for each one that can be out at a time.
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
