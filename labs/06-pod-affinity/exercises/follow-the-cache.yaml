hints:
  - 'There are two rules: one draws `api` to the cache, and one keeps it from itself. Each has its own `topologyKey`.'
  - '`kubectl get pods -n platform --show-labels` shows what to select. A term looks in its own namespace unless told otherwise.'
  - 'Use `podAffinity` by zone, with `namespaces: [platform]`, and `podAntiAffinity` by hostname. Both are required.'
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 3
      selector:
        matchLabels: {app: api}
      template:
        metadata:
          labels: {app: api}
        spec:
          affinity:
            podAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - labelSelector:
                    matchLabels: {app: cache}
                  namespaces: [platform]
                  topologyKey: topology.kubernetes.io/zone
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - labelSelector:
                    matchLabels: {app: api}
                  topologyKey: kubernetes.io/hostname
          containers:
            - name: api
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 100m, memory: 64Mi}
  why: The affinity picks the zones, by wherever the cache is. The anti-affinity parts the pods within them. Only the first term has to look in another namespace.
right:
  - cell: |
      %%apply
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: api
      spec:
        replicas: 3
        selector:
          matchLabels: {app: api}
        template:
          metadata:
            labels: {app: api}
          spec:
            affinity:
              podAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  - labelSelector:
                      matchLabels: {app: cache}
                    namespaceSelector:
                      matchLabels: {kubernetes.io/metadata.name: platform}
                    topologyKey: topology.kubernetes.io/zone
            topologySpreadConstraints:
              - maxSkew: 1
                whenUnsatisfiable: DoNotSchedule
                labelSelector:
                  matchLabels: {app: api}
                topologyKey: kubernetes.io/hostname
            containers:
              - name: api
                image: registry.k8s.io/pause:3.10
                resources:
                  requests: {cpu: 100m, memory: 64Mi}
wrong:
  - edit_solution:
      ? |2
                      namespaces: [platform]
      : ''
    feedback: 3 Pending
  - cell: |
      %%apply
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: api
      spec:
        replicas: 3
        selector:
          matchLabels: {app: api}
        template:
          metadata:
            labels: {app: api}
          spec:
            affinity:
              podAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  - labelSelector:
                      matchLabels: {app: cache}
                    namespaces: [platform]
                    topologyKey: topology.kubernetes.io/zone
            containers:
              - name: api
                image: registry.k8s.io/pause:3.10
                resources:
                  requests: {cpu: 100m, memory: 64Mi}
    feedback: let two of its pods share a node
  - cell: |
      %%apply
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: api
      spec:
        replicas: 3
        selector:
          matchLabels: {app: api}
        template:
          metadata:
            labels: {app: api}
          spec:
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms:
                    - matchExpressions:
                        - {key: topology.kubernetes.io/zone, operator: In, values: [zone-b, zone-c]}
              podAntiAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  - labelSelector:
                      matchLabels: {app: api}
                    topologyKey: kubernetes.io/hostname
            containers:
              - name: api
                image: registry.k8s.io/pause:3.10
                resources:
                  requests: {cpu: 100m, memory: 64Mi}
    feedback: with `cache` on worker-a1
  - edit_solution:
      'topologyKey: topology.kubernetes.io/zone': 'topologyKey: rack'
    feedback: could not use worker-b2
  - edit_solution: {'namespaces: [platform]': 'namespaces: [platform, default]'}
    feedback: looks in other namespaces too
