hints:
  - One rule decides where members may land, and one object decides how many a drain may take.
  - A member that waits does no harm. Two in one zone do, long after the maintenance is over.
  - "Use required anti-affinity on `topology.kubernetes.io/zone`, and a PodDisruptionBudget with `minAvailable: 2`."
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: store
    spec:
      serviceName: store
      replicas: 3
      selector:
        matchLabels: {app: store}
      template:
        metadata:
          labels: {app: store}
        spec:
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: topology.kubernetes.io/zone
                  labelSelector:
                    matchLabels: {app: store}
          containers:
            - name: store
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 200m, memory: 256Mi}
    ---
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: store
    spec:
      minAvailable: 2
      selector:
        matchLabels: {app: store}
  why: Required anti-affinity makes a displaced member wait for its own zone. The budget then refuses to let a second one go. The pool's taint keeps the store out of it.
right:
  - cell: |
      %%apply
      apiVersion: apps/v1
      kind: StatefulSet
      metadata:
        name: store
      spec:
        serviceName: store
        replicas: 3
        podManagementPolicy: Parallel
        selector:
          matchLabels: {app: store}
        template:
          metadata:
            labels: {app: store}
          spec:
            nodeSelector:
              pool: general
            topologySpreadConstraints:
              - topologyKey: topology.kubernetes.io/zone
                maxSkew: 1
                whenUnsatisfiable: DoNotSchedule
                labelSelector:
                  matchLabels: {app: store}
            containers:
              - name: store
                image: registry.k8s.io/pause:3.10
                resources:
                  requests: {cpu: 200m, memory: 256Mi}
      ---
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata:
        name: store
      spec:
        maxUnavailable: 1
        selector:
          matchLabels: {app: store}
wrong:
  - edit_solution: {"minAvailable: 2": "minAvailable: 1"}
    feedback: lets `store` fall to 1 running
  - edit_solution: {"minAvailable: 2": "minAvailable: 3"}
    feedback: allows no eviction
  - edit_solution:
      requiredDuring: preferredDuring
      "- topologyKey: topology.kubernetes.io/zone": "- weight: 100\n              podAffinityTerm:\n                topologyKey: topology.kubernetes.io/zone"
      "labelSelector:\n": "  labelSelector:\n  "
    feedback: let two of its pods share a zone
