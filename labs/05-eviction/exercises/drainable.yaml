hints:
  - '`kubectl get pdb` has a column ALLOWED DISRUPTIONS. How is it worked out?'
  - The budget is right, since `ledger` does need two. What would let one pod go and still leave two?
  - Run a third replica.
solution:
  cell: |
    !kubectl scale deployment ledger --replicas=3
    # The budget was right. This puts it back, in case you have changed it.
    !kubectl delete pdb ledger --ignore-not-found
    !kubectl create pdb ledger --selector=app=ledger --min-available=2
  why: A budget allows as many evictions as there are ready pods above its minimum. To lose one pod safely, you must run one more than you need.
right:
  - cell: "!kubectl scale deployment ledger --replicas=3"
  - cell: |
      !kubectl scale deployment ledger --replicas=3
      !kubectl patch pdb ledger --type=merge -p '{"spec":{"minAvailable":null,"maxUnavailable":1}}'
      !kubectl cordon worker-a1
wrong:
  - cell: "!kubectl delete pdb ledger"
    feedback: no budget covers
  - cell: |
      !kubectl patch pdb ledger --type=merge -p '{"spec":{"minAvailable":1}}'
    feedback: fall to 1 running
  - cell: |
      !kubectl scale deployment ledger --replicas=3
      !kubectl patch pdb ledger --type=merge -p '{"spec":{"minAvailable":"100%"}}'
    feedback: so it allows no eviction
  - cell: |
      !kubectl scale deployment ledger --replicas=3
      !kubectl create pdb second --selector=app=ledger --max-unavailable=1
    feedback: 2 budgets cover a pod
  - cell: "!kubectl run spare --image=registry.k8s.io/pause:3.10 --labels=app=ledger"
    feedback: counts its pod
mutants:
  a cordon: sound  # a drain of your own leaves one
