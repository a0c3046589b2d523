minutes: 15
hints:
  - You need two rules. One keeps `api` near the cache, and one keeps the `api` pods apart. Each has its own `topologyKey`.
  - '`kubectl get pods -n platform --show-labels` shows the labels of the cache. A term looks only in its own namespace, unless you name another.'
  - Put `podAffinity` and `podAntiAffinity` side by side under `affinity`. Both are required, and only one of them needs `namespaces`.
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
  why: The affinity chooses the zones where the cache is. The anti-affinity keeps the pods on different nodes of those zones. Only the first term must look in another namespace.
blanks:
  "{app: cache}": "{app: ____}"
  "[platform]": "[____]"
  "topologyKey: topology.kubernetes.io/zone": "topologyKey: ____"
  "topologyKey: kubernetes.io/hostname": "topologyKey: ____"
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
