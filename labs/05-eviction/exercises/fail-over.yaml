minutes: 15
hints:
  - Two built-in taints evict pods from a failed node. The default tolerations of any pod show both keys.
  - Write your own toleration for each of them. The API server then leaves out the default.
  - Each toleration needs the full key, the effect `NoExecute`, and a short `tolerationSeconds`.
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
  why: 'A node can stop reporting, or report that it is not ready. Each case has its own taint. Such a short time has a cost: pods are also replaced when the node would soon have returned.'
blanks:
  'unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 5': '____, operator: Exists, effect: NoExecute, tolerationSeconds: ____'
  'not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 5': '____, operator: Exists, effect: NoExecute, tolerationSeconds: ____'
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
