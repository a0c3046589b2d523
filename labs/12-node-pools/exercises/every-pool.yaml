hints:
  - A DaemonSet gets a pod on each node whose taints it tolerates. What do the pools' taints have in common?
  - A toleration with a value matches one pool. Which operator needs no value?
  - Tolerate the key `dedicated` with the operator `Exists`. The taints of the old workers and the control plane do the rest.
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: metrics
    spec:
      selector:
        matchLabels: {app: metrics}
      template:
        metadata:
          labels: {app: metrics}
        spec:
          tolerations:
            - {key: dedicated, operator: Exists}
          containers:
            - name: metrics
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 50m, memory: 64Mi}
  why: That is the reason to give all pools one taint key. One toleration covers every pool there will ever be, and no taint that means something else.
right:
  - edit_solution:
      "operator: Exists}": "operator: Exists, effect: NoSchedule}"
      "      containers:": |2-
              affinity:
                nodeAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    nodeSelectorTerms:
                      - matchExpressions: [{key: pool, operator: Exists}]
              containers:
wrong:
  - edit_solution: {"operator: Exists}": "value: data}"}
    feedback: "these pools: ingress, reserve"
  - edit_solution: {"operator: Exists}": "value: data}\n        - {key: dedicated, value: ingress}\n        - {key: dedicated, value: reserve}"}
    feedback: A new node with `pool=next`, tainted
  - edit_solution: {"key: dedicated, ": ""}
    feedback: a toleration with no key
