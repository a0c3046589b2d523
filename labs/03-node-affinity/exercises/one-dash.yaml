hints:
  - Count the entries of `nodeSelectorTerms`. How many of them must a node match?
  - A spinning disk is not worker-b1, so it passes the second term. worker-b1 has an SSD, so it passes the first.
  - Replace the dash before `matchFields` with a space, so that it lines up with `matchExpressions`.
solution:
  edit_starter:
    '- matchFields:': '  matchFields:'
  why: With the dash, `matchFields` began a second term, and either term was enough. Without it, both requirements are in one term.
right:
  - cell: |
      !kubectl patch deployment payments -p '{"spec":{"template":{"spec":{"affinity":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"disk","operator":"In","values":["nvme","ssd"]},{"key":"kubernetes.io/hostname","operator":"NotIn","values":["worker-b1"]}]}]}}}}}}}'
wrong:
  - edit_solution:
      'operator: In, values: [ssd, nvme]': 'operator: NotIn, values: [hdd]'
    feedback: also allow worker-c2, outside the SSD and NVMe nodes
  - cell: |
      !kubectl patch deployment payments -p '{"spec":{"template":{"spec":{"affinity":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"disk","operator":"In","values":["ssd","nvme"]}]}]}}}}}}}'
    feedback: worker-b1, outside the healthy
  - cell: |
      !kubectl patch deployment payments -p '{"spec":{"template":{"spec":{"affinity":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"kubernetes.io/hostname","operator":"In","values":["worker-a1","worker-c1"]}]}]}}}}}}}'
    feedback: not what it is called
  - cell: '!kubectl cordon worker-a2 worker-b1 worker-b2 worker-c2'
    feedback: have been cordoned
  - cell: |
      !kubectl patch deployment payments -p '{"spec":{"template":{"spec":{"affinity":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"disk","operator":"Exists"},{"key":"disk","operator":"NotIn","values":["hdd"]},{"key":"kubernetes.io/hostname","operator":"NotIn","values":["worker-b1"]}]}]}}}}}}}'
    feedback: A new node with `disk=other` would take it
