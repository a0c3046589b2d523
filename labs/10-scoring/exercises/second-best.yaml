hints:
  - '`lab.why("ledger")` shows the second pod''s scores. Which plugin gave worker-a1 more than anti-affinity took away?'
  - Look at the taints of worker-b1.
  - Remove the taint, and then replace a pod. Running pods are not scored again.
solution:
  cell: |
    !kubectl taint node worker-b1 example.com/disk-check-
    !kubectl rollout restart deployment ledger
  why: A forgotten PreferNoSchedule taint cost worker-b1 300 points, which is more than anti-affinity and the built-in spreading together. It blocks nothing, so no event ever names it.
right:
  - cell: |
      !kubectl patch node worker-b1 -p '{"spec":{"taints":null}}'
      !kubectl delete pods -l app=ledger
wrong:
  - cell: '!kubectl taint node worker-b1 example.com/disk-check-'
    feedback: never scored again
  - cell: '!kubectl taint node worker-a1 example.com/disk-check:PreferNoSchedule'
    feedback: has gained the taint
  - cell: '!kubectl scale deployment ledger --replicas=1'
    then:
      - '!kubectl cordon worker-a1'
      - lab.where("ledger")
      - '!kubectl scale deployment ledger --replicas=2'
      - lab.where("ledger")
      - '!kubectl uncordon worker-a1'
    feedback: share a node again
