hints:
  - The manifest has no request. What request does the stored pod have?
  - The API server copies a limit only if the container has no request.
  - Give the container a memory request of its own, beside its `limits`.
solution:
  edit_starter: {"limits: {memory: 512Mi}": "requests: {memory: 128Mi}\n            limits: {memory: 512Mi}"}
  why: The scheduler now reserves 128Mi for each pod. A pod can use more only while its node has unused memory. If the node has too little, the kubelet first stops pods that use more than they request.
blanks:
  "requests: {memory: 128Mi}": "____: {memory: ____}"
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
