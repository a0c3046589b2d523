hints:
  - There is more than one way into a pool. For each pod there, ask how it got in. Then ask whether the next one could.
  - '`!schedlab pools nodes.csv --dedicated ingress,data,reserve --compare` finds all three.'
  - The taint of node-09 has the wrong effect, `crawler` tolerates everything, and `reports` was there before the taint.
solution:
  cell: |
    !kubectl taint nodes node-09 dedicated=reserve:NoSchedule dedicated:PreferNoSchedule-
    !kubectl patch deployment crawler -p '{"spec":{"template":{"spec":{"tolerations":null,"affinity":null}}}}'
    !kubectl rollout restart deployment reports
  why: Close the doors first, and then move the pods. In the other order, a replacement may land in the reserve again.
right:
  - cell: |
      !kubectl patch deployment crawler -p '{"spec":{"template":{"spec":{"tolerations":null,"nodeSelector":{"pool":"apps"}}}}}'
      !kubectl taint nodes -l pool=reserve dedicated=reserve:NoExecute
wrong:
  - cell: "!kubectl cordon -l pool=reserve"
    feedback: have been cordoned
  - cell: |
      !kubectl taint nodes node-09 dedicated=reserve:NoSchedule
      !kubectl patch deployment crawler -p '{"spec":{"template":{"spec":{"tolerations":null}}}}'
    feedback: of the pods of `reports` still run outside the apps pool
  - cell: "!kubectl taint nodes -l pool=reserve dedicated=reserve:NoExecute"
    feedback: a toleration with no key
mutants:
  another workload scaled: sound  # both are the learner's to edit
