minutes: 15
hints:
  - A move needs two things. The eviction must be allowed, and the replacement needs a better node.
  - Read ALLOWED DISRUPTIONS in `!kubectl get pdb`. Then read the taints in `!kubectl describe node worker-c3`.
  - Change the budget, so that it allows one eviction. Then remove the taint that keeps `shop` off worker-c3.
blanks:
  "\"minAvailable\":5": "\"minAvailable\":____"
  "example.com/provisioning-": "____"
solution:
  cell: |
    !kubectl patch pdb shop -p '{"spec":{"minAvailable":5}}'
    !kubectl taint node worker-c3 example.com/provisioning-
  why: The budget required all six pods, so it refused every eviction. Also, this rebalancer evicts nothing unless another node can take the pod. The taint kept the new node closed.
right:
  - cell: |
      !kubectl taint node worker-c3 example.com/provisioning:NoSchedule-
      !kubectl delete pdb shop
      !kubectl create pdb one-at-a-time --selector app=shop --max-unavailable 1
wrong:
  - cell: '!kubectl delete pdb shop'
    feedback: no budget covers
    lasting: true
  - cell: '!kubectl patch pdb shop -p ''{"spec":{"minAvailable":5}}'''
    feedback: sees no node to move a pod to
  - cell: '!kubectl patch pdb shop -p ''{"spec":{"minAvailable":"50%"}}'''
    feedback: fall to 3 running
