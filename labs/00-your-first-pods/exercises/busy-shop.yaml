hints:
  - Change two lines of the manifest. One has the number of pods, and the other has the requests.
  - One CPU is `1000m`. Divide that by four, and keep the `m`.
solution:
  edit_starter: {"replicas: 1": "replicas: 3", "cpu: 100m": "cpu: 250m"}
  why: "`replicas` is the number of pods. A quarter of `1000m` is `250m`. The request is in the pod template, so changing it starts a rollout."
blanks: {"replicas: 3": "replicas: ____", "cpu: 250m": "cpu: ____m"}
right:
  - cell: |
      !kubectl scale deployment shop --replicas=3
      !kubectl set resources deployment shop --requests=cpu=0.25
wrong:
  - edit_starter: {"replicas: 1": "replicas: 3"}
    feedback: it needs a quarter of a CPU
  - edit_solution: {"cpu: 250m": "cpu: 250"}
    feedback: 250 whole CPUs
  - edit_solution: {"memory: 64Mi": "memory: 128Mi"}
    feedback: should stay at `64Mi`
