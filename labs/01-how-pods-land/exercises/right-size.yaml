hints:
  - Run `lab.why("report")` in a new cell. It shows what the pod requests, and what each node has free.
  - Change the CPU under `requests`. One CPU is `1000m`, and the program uses half of that.
solution:
  edit_starter: {"cpu: 1500m": "cpu: 500m"}
  why: A request should be what the program needs. The scheduler reserves the requested amount, and does not look at the real use.
blanks:
  "cpu: 500m": "cpu: ____m"
right:
  - cell: "!kubectl set resources deployment report --requests=cpu=0.6"
wrong:
  - edit_starter: {"cpu: 1500m": "cpu: 1"}
    feedback: 6 by lack of room
  - edit_starter: {"cpu: 1500m, ": ""}
    feedback: requests 0m of CPU
  - edit_solution: {"      containers:": "      nodeName: worker-a1\n      containers:"}
    feedback: skips the scheduler
  - edit_solution:
      "      containers:": "      tolerations:\n        - {key: node-role.kubernetes.io/control-plane}\n      containers:"
    feedback: control-plane, outside the workers
  - edit_starter:
      "requests: {cpu: 1500m, memory: 128Mi}": |-
        limits: {cpu: 100m, memory: 128Mi}
                - name: padding
                  image: registry.k8s.io/pause:3.10
                  resources:
                    requests: {cpu: 400m}
    feedback: the CPU limit of `report`
