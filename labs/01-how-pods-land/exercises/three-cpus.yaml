hints:
  - Copy the Deployment from exercise 1. Change `report` to `render` everywhere, also in the selector and the labels.
  - How much CPU is free on one worker? Look at a node on the board, or run `kubectl describe node worker-a1`.
  - A worker has 900m free, so a pod of 1 CPU does not fit. Divide 3000m among more than three pods.
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: render
    spec:
      replicas: 4
      selector:
        matchLabels: {app: render}
      template:
        metadata:
          labels: {app: render}
        spec:
          containers:
            - name: render
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 750m, memory: 64Mi}
  why: Each pod must fit on one node, beside the network pod that is already there. Four pods of 750m fit, and together they request 3000m.
blanks:
  "replicas: 4": "replicas: ____"
  "cpu: 750m": "cpu: ____m"
right:
  - edit_solution: {"replicas: 4": "replicas: 10", "cpu: 750m": "cpu: 0.3"}
wrong:
  - edit_solution: {"replicas: 4": "replicas: 3", "cpu: 750m": "cpu: 1"}
    feedback: 3 Pending
  - edit_solution: {"replicas: 4": "replicas: 3"}
    feedback: 3 × 750m = 2250m
  - edit_solution: {"replicas: 4": "replicas: 7", "cpu: 750m": "cpu: 500m"}
    feedback: 6 Running on the workers; 1 Pending
