minutes: 15
hints:
  - There is more than one way into a pool. For each pod in the reserve, ask how it got in. Could a new pod get in the same way?
  - There are three problems. `!schedlab pools nodes.csv --dedicated ingress,data,reserve --compare` finds them all.
  - The taint of node-09 has the wrong effect. `crawler` tolerates every taint, and its node affinity prefers the reserve. `reports` was there before the taint, so its pods must be replaced.
blanks:
  "dedicated=reserve:NoSchedule dedicated:PreferNoSchedule-": "dedicated=reserve:____ dedicated:____-"
  '"tolerations":null': '"____":null'
  "rollout restart": "rollout ____"
solution:
  cell: |
    !kubectl taint nodes node-09 dedicated=reserve:NoSchedule dedicated:PreferNoSchedule-
    !kubectl patch deployment crawler -p '{"spec":{"template":{"spec":{"tolerations":null,"affinity":null}}}}'
    !kubectl rollout restart deployment reports
  why: First close the pool, and then move the pods. In the other order, a new pod could land in the reserve again.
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
