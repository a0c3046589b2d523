hints:
  - Copy the manifest of `logs` from above, and change the names. A DaemonSet needs to tolerate a node's taints. What do the pools' taints have in common?
  - A toleration with a value matches only one pool. Which operator needs no value?
  - One toleration is enough, with the key that all the pools' taints share. The retired workers and the control plane have other keys, so they stay closed.
blanks:
  "{key: dedicated, operator: Exists}": "{key: ____, operator: ____}"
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
  why: This is why all the pools share one taint key. One toleration covers today's pools and future pools. It does not cover taints that mean something else.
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
