hints:
  - Two built-in taints evict from a failed node. Any pod's default tolerations show both.
  - Write your own toleration for each, and the default is left out.
  - Tolerate `node.kubernetes.io/unreachable` and `node.kubernetes.io/not-ready`, for NoExecute only, with a `tolerationSeconds` of 5.
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: gateway
    spec:
      replicas: 2
      selector:
        matchLabels: {app: gateway}
      template:
        metadata:
          labels: {app: gateway}
        spec:
          tolerations:
            - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 5}
            - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 5}
          containers:
            - name: gateway
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 100m, memory: 64Mi}
  why: A node can fall silent, or report that it is broken, and each has its taint. The price of so short a time is that every hiccup of the network replaces pods.
right:
  - edit_solution:
      "unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 5": "unreachable, effect: NoExecute, tolerationSeconds: 0"
      "replicas: 2": "replicas: 3"
wrong:
  - edit_solution: {"        - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 5}\n": ""}
    feedback: says that it is not ready, a `gateway` pod would stay for 300 s
  - edit_solution: {"unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 5": "unreachable, operator: Exists"}
    feedback: could land on a failed node
  - edit_solution: {"key: node.kubernetes.io/unreachable": "key: unreachable"}
    feedback: not one of the two taints
  - edit_solution: {"      containers:": "      nodeSelector: {kubernetes.io/hostname: worker-a1}\n      containers:"}
    feedback: no node to go to
  - edit_solution:
      "      containers:": |2-
              affinity:
                nodeAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    nodeSelectorTerms:
                      - matchExpressions:
                          - {key: kubernetes.io/hostname, operator: In, values: [worker-a1, worker-a2, worker-b1]}
              topologySpreadConstraints:
                - topologyKey: topology.kubernetes.io/zone
                  maxSkew: 1
                  whenUnsatisfiable: DoNotSchedule
                  labelSelector: {matchLabels: {app: gateway}}
              containers:
    feedback: with worker-b1 drained or down
