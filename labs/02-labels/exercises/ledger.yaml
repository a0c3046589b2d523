hints:
  - Copy the Deployment from exercise 1. Change `orders` to `ledger` everywhere, also in the selector and the labels.
  - Which labels give a node's disk and its zone? `kubectl get nodes --show-labels` prints the whole keys.
  - "Put two labels in the nodeSelector: `disk` and `topology.kubernetes.io/zone`."
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: ledger
    spec:
      replicas: 2
      selector:
        matchLabels: {app: ledger}
      template:
        metadata:
          labels: {app: ledger}
        spec:
          nodeSelector:
            disk: ssd
            topology.kubernetes.io/zone: zone-b
          containers:
            - name: ledger
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 100m, memory: 64Mi}
  why: A node must have both labels. They describe a kind of node, and not one machine. So a new SSD node in zone-b will match too.
blanks:
  "disk: ssd": "disk: ____"
  "zone: zone-b": "zone: ____"
right:
  - edit_solution:
      "      nodeSelector:\n        disk: ssd\n": |2
              affinity:
                nodeAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    nodeSelectorTerms:
                      - matchExpressions:
                          - {key: disk, operator: In, values: [ssd]}
              nodeSelector:
wrong:
  - edit_solution: {"        topology.kubernetes.io/zone: zone-b\n": ""}
    feedback: worker-a1, outside zone-b
  - edit_solution: {"        disk: ssd\n": ""}
    feedback: worker-b2, outside the SSD nodes
  - edit_solution: {"topology.kubernetes.io/zone: zone-b": "kubernetes.io/hostname: worker-b1"}
    feedback: Select what a node is
  - edit_solution: {"topology.kubernetes.io/zone": "zone"}
    feedback: 6 by labels
  - edit_solution: {"replicas: 2": "replicas: 1"}
    feedback: the task needs 2
  - edit_solution:
      "      containers:": |2-
              affinity:
                podAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: ledger}}}
              containers:
    feedback: requires its own pods
