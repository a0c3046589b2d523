hints:
  - The manifest has no request. What does the stored pod have?
  - A limit is copied only where there is no request. Write one beside it.
  - 'Add `requests: {memory: 128Mi}`, level with `limits`.'
solution:
  edit_starter: {"limits: {memory: 512Mi}": "requests: {memory: 128Mi}\n            limits: {memory: 512Mi}"}
  why: The scheduler now books 128Mi. The rest is a bet that the node has it spare. If the node runs short, pods that use more than they request are the first to be evicted.
right:
  - cell: "!kubectl set resources deployment thumbnails --requests=cpu=100m,memory=160Mi"
wrong:
  - edit_starter: {"512Mi": "128Mi"}
    feedback: It has to stay at 512Mi
  - edit_solution: {"128Mi": "32Mi"}
    feedback: requests 32Mi, and needs 128Mi
  - edit_starter: {"      containers:": "      tolerations: [{key: node-role.kubernetes.io/control-plane}]\n      containers:"}
    feedback: outside the workers
  - cell: |
      !kubectl patch deployment thumbnails -p '{"spec":{"template":{"spec":{"resources":{"requests":{"memory":"128Mi"}}}}}}'
    feedback: must be greater than or equal to
mutants:
  a restart first: unsound  # it replaces the pods of `cache`
