hints:
  - A move needs two things. An eviction has to be allowed, and the replacement needs somewhere better to go.
  - Read ALLOWED DISRUPTIONS in `kubectl get pdb`, and the taints in `kubectl describe node worker-c3`.
  - Set the budget's `minAvailable` to 5, and remove the taint `example.com/provisioning`.
solution:
  cell: |
    !kubectl patch pdb shop -p '{"spec":{"minAvailable":5}}'
    !kubectl taint node worker-c3 example.com/provisioning-
  why: A budget that allows no disruption stops every rebalancer, and every drain. And a careful rebalancer evicts nothing unless another node can take the pod.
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
