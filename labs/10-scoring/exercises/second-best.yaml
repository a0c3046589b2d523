hints:
  - '`lab.why("ledger")` shows the scores for the second pod. Which plugin gave worker-a1 a larger lead than anti-affinity gave worker-b1?'
  - Look at the taints of worker-b1, with `kubectl describe node worker-b1`.
  - Remove the taint, and then replace one pod, or start a rollout. The scheduler does not score running pods again.
solution:
  cell: |
    !kubectl taint node worker-b1 example.com/disk-check-
    !kubectl rollout restart deployment ledger
  why: A forgotten `PreferNoSchedule` taint cost worker-b1 300 points. That is more than anti-affinity and the built-in spreading gave it together. Such a taint blocks nothing, so no event mentions it.
blanks:
  "example.com/disk-check-": "____-"
  "rollout restart": "rollout ____"
right:
  # One pod only. Anti-affinity counts Terminating pods, so two replacements could both avoid worker-a1.
  - cell: |
      !kubectl patch node worker-b1 -p '{"spec":{"taints":null}}'
      !kubectl get pods -l app=ledger -o name | head -n 1 | xargs kubectl delete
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
