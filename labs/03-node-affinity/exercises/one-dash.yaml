hints:
  - Count the terms under `nodeSelectorTerms`. How many of them must a node match?
  - An HDD node is not worker-b1, so it matches the second term. worker-b1 has an SSD, so it matches the first term.
  - Both requirements must be in one term. Look at the dash that starts the second term.
solution:
  edit_starter:
    '- matchFields:': '  matchFields:'
  why: The dash before `matchFields` started a second term, and one matching term was enough. Without that dash, both requirements are in one term, and a node must pass both.
blanks:
  '  matchFields:': '____matchFields:  # a dash and a space, or two spaces?'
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
