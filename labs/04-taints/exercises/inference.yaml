minutes: 15
hints:
  - Look at the taints of both pool nodes, on the board or with `kubectl describe nodes -l pool=gpu`. They are not the same.
  - You need a toleration for each taint, a `nodeSelector` for the pool's label, and a limit for the GPU.
  - 'The GPU goes under `resources`, as `limits: {nvidia.com/gpu: 1}`. The value `"yes"` needs its quotes.'
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: inference
    spec:
      replicas: 3
      selector:
        matchLabels: {app: inference}
      template:
        metadata:
          labels: {app: inference}
        spec:
          nodeSelector:
            pool: gpu
          tolerations:
            - {key: dedicated, operator: Equal, value: gpu, effect: NoSchedule}
            - {key: example.com/spot, operator: Equal, value: "yes", effect: NoSchedule}
          containers:
            - name: inference
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 100m, memory: 64Mi}
                limits: {nvidia.com/gpu: 1}
  why: The two tolerations open both nodes of the pool. The `nodeSelector` keeps the pods away from worker-a1. The limit gives each pod one GPU.
blanks:
  'pool: gpu': '____: ____'
  'key: dedicated, operator: Equal, value: gpu': 'key: ____, operator: Equal, value: ____'
  'key: example.com/spot, operator: Equal, value: "yes"': 'key: ____, operator: Equal, value: ____'
right:
  - edit_solution:
      "      nodeSelector:\n        pool: gpu\n": |2
              affinity:
                nodeAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    nodeSelectorTerms:
                      - matchExpressions:
                          - {key: pool, operator: In, values: [gpu]}
      'operator: Equal, value: "yes", effect: NoSchedule': "operator: Exists"
wrong:
  - edit_solution: {"      nodeSelector:\n        pool: gpu\n": ""}
    feedback: nothing sends them there
  - edit_solution: {"key: example.com/spot": "key: spot"}
    feedback: shut out of worker-c2 by a taint
  - edit_solution: {"value: gpu": "value: GPU"}
    feedback: allow neither node of the pool
  - edit_solution: {"            limits: {nvidia.com/gpu: 1}\n": ""}
    feedback: go only to pods that ask
  - edit_solution: {"pool: gpu": "topology.kubernetes.io/zone: zone-c"}
    feedback: A new node in zone-c with `pool=other` would take it
  - edit_solution: {"replicas: 3": "replicas: 2"}
    feedback: the task needs 3
  - edit_solution:
      "      containers:": |2-
              affinity:
                podAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - {topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: inference}}}
              containers:
    feedback: requires its own pods
