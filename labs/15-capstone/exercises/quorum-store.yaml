minutes: 20
hints:
  - You need two things. One rule decides where members may run, and one object limits how many a drain may evict.
  - When a zone is closed, its member must wait for that zone. Which hard rule allows only one matching pod in each domain?
  - Use required anti-affinity by zone, as in lab 06. Add a PodDisruptionBudget, as in lab 05, that protects the quorum and still allows one eviction.
blanks:
  "requiredDuringSchedulingIgnoredDuringExecution": "____"
  "topology.kubernetes.io/zone": "____"
  "minAvailable: 2": "minAvailable: ____"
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
  why: Required anti-affinity makes an evicted member wait for its own zone. The budget then refuses a second eviction. `store` needs no selector, because taints keep it off the fast pool and the control plane.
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
