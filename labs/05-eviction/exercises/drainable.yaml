hints:
  - '`kubectl get pdb` has a column ALLOWED DISRUPTIONS. It says how many pods may be evicted now. Why is it 0?'
  - The budget is right, because `ledger` does need two pods. So look for something else to change.
  - How many pods must run before a drain, so that two are left when one is evicted?
solution:
  cell: |
    !kubectl scale deployment ledger --replicas=3
    # The budget was right. This puts it back, in case you have changed it.
    !kubectl delete pdb ledger --ignore-not-found
    !kubectl create pdb ledger --selector=app=ledger --min-available=2
  why: A budget allows one eviction for each ready pod above its minimum. To lose one pod safely, you must run one more pod than you need.
blanks:
  --replicas=3: --replicas=____
  --min-available=2: --min-available=____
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
