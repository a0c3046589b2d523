hints:
  - Two things have to stay even, so it takes two constraints.
  - A guarantee is `DoNotSchedule`. Anti-affinity would stop at six pods.
  - 'Use `maxSkew: 1` on `topology.kubernetes.io/zone`, and again on `kubernetes.io/hostname`.'
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: catalog
    spec:
      replicas: 6
      selector:
        matchLabels: {app: catalog}
      template:
        metadata:
          labels: {app: catalog}
        spec:
          topologySpreadConstraints:
            - topologyKey: topology.kubernetes.io/zone
              maxSkew: 1
              whenUnsatisfiable: DoNotSchedule
              labelSelector:
                matchLabels: {app: catalog}
              matchLabelKeys: [pod-template-hash]
            - topologyKey: kubernetes.io/hostname
              maxSkew: 1
              whenUnsatisfiable: DoNotSchedule
              labelSelector:
                matchLabels: {app: catalog}
              matchLabelKeys: [pod-template-hash]
          containers:
            - name: catalog
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 100m, memory: 64Mi}
  why: 'A node must pass both constraints. The control plane is no empty domain here: it has no zone label, and a node counts only if it has the keys of all the hard constraints.'
right:
  - edit_solution:
      ? |2
              topologySpreadConstraints:
                - topologyKey: topology.kubernetes.io/zone
                  maxSkew: 1
                  whenUnsatisfiable: DoNotSchedule
                  labelSelector:
                    matchLabels: {app: catalog}
                  matchLabelKeys: [pod-template-hash]
                - topologyKey: kubernetes.io/hostname
                  maxSkew: 1
                  whenUnsatisfiable: DoNotSchedule
                  labelSelector:
                    matchLabels: {app: catalog}
                  matchLabelKeys: [pod-template-hash]
      : |2
              topologySpreadConstraints:
                - topologyKey: kubernetes.io/hostname
                  maxSkew: 1
                  whenUnsatisfiable: DoNotSchedule
                  labelSelector:
                    matchLabels: {app: catalog}
                  nodeTaintsPolicy: Honor
                - topologyKey: topology.kubernetes.io/zone
                  maxSkew: 1
                  whenUnsatisfiable: DoNotSchedule
                  labelSelector:
                    matchLabels: {app: catalog}
                  minDomains: 3
wrong:
  - edit_solution:
      ? |2
                - topologyKey: kubernetes.io/hostname
                  maxSkew: 1
                  whenUnsatisfiable: DoNotSchedule
                  labelSelector:
                    matchLabels: {app: catalog}
                  matchLabelKeys: [pod-template-hash]
      : ''
    feedback: no spread by `kubernetes.io/hostname`
  - edit_solution:
      ? |2
                - topologyKey: topology.kubernetes.io/zone
                  maxSkew: 1
                  whenUnsatisfiable: DoNotSchedule
                  labelSelector:
                    matchLabels: {app: catalog}
                  matchLabelKeys: [pod-template-hash]
      : ''
    feedback: no spread by `topology.kubernetes.io/zone`
  - edit_solution:
      ? |2
                - topologyKey: kubernetes.io/hostname
                  maxSkew: 1
                  whenUnsatisfiable: DoNotSchedule
                  labelSelector:
                    matchLabels: {app: catalog}
                  matchLabelKeys: [pod-template-hash]
      : |2
              affinity:
                podAntiAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - topologyKey: kubernetes.io/hostname
                      labelSelector:
                        matchLabels: {app: catalog}
    feedback: could not grow past 6
    lasting: true
