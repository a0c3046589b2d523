hints:
  - Two things must stay even, so you need two constraints in the list. A node must pass both.
  - Only a hard constraint gives a guarantee. Required anti-affinity would not work, because it stops at six pods.
  - The keys are `topology.kubernetes.io/zone` and `kubernetes.io/hostname`. Each constraint must select the pods of `catalog`.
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
  why: A node must pass both constraints. The control plane has no zone label here, so it does not count as an empty domain. A node counts only if it has the keys of all the hard constraints.
blanks:
  "io/zone\n          maxSkew: 1\n          whenUnsatisfiable: DoNotSchedule": "io/zone\n          maxSkew: ____\n          whenUnsatisfiable: ____"
  "io/hostname\n          maxSkew: 1\n          whenUnsatisfiable: DoNotSchedule": "io/hostname\n          maxSkew: ____\n          whenUnsatisfiable: ____"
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
