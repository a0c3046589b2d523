hints:
  - Start from the `checkout` manifest. Which of the three cures keeps both the guarantee and all three pods?
  - A new pod has to land beside an old one, but never beside another new one.
  - 'Add `matchLabelKeys: [pod-template-hash]` to the required term. If pods with a plain rule are already running, delete the Deployment first.'
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: payments
    spec:
      replicas: 3
      selector:
        matchLabels: {app: payments}
      template:
        metadata:
          labels: {app: payments}
        spec:
          nodeSelector:
            pool: core
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: kubernetes.io/hostname
                  labelSelector:
                    matchLabels: {app: payments}
                  matchLabelKeys: [pod-template-hash]
          containers:
            - name: payments
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 100m, memory: 64Mi}
  why: With `matchLabelKeys`, each revision avoids only itself. A new pod joins an old one, and the old one goes once the new one is ready.
right:
  - edit_solution:
      ? |2
              affinity:
                podAntiAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - topologyKey: kubernetes.io/hostname
                      labelSelector:
                        matchLabels: {app: payments}
                      matchLabelKeys: [pod-template-hash]
      : |2
              topologySpreadConstraints:
                - topologyKey: kubernetes.io/hostname
                  maxSkew: 1
                  whenUnsatisfiable: DoNotSchedule
                  labelSelector:
                    matchLabels: {app: payments}
                  matchLabelKeys: [pod-template-hash]
  - edit_solution:
      ? |2
                      matchLabelKeys: [pod-template-hash]
      : ''
    then:
      - |
        %%apply
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: payments
        spec:
          replicas: 3
          strategy:
            rollingUpdate: {maxUnavailable: 1}
          selector:
            matchLabels: {app: payments}
          template:
            metadata:
              labels: {app: payments}
            spec:
              nodeSelector:
                pool: core
              affinity:
                podAntiAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - topologyKey: kubernetes.io/hostname
                      labelSelector:
                        matchLabels: {app: payments}
                      matchLabelKeys: [pod-template-hash]
              containers:
                - name: payments
                  image: registry.k8s.io/pause:3.10
                  resources:
                    requests: {cpu: 100m, memory: 64Mi}
      - '!kubectl patch deployment payments -p ''{"spec":{"strategy":{"rollingUpdate":{"maxUnavailable":0}}}}'''
wrong:
  - edit_solution:
      ? |2
                      matchLabelKeys: [pod-template-hash]
      : ''
    feedback: the next rollout got stuck
    lasting: true
  - edit_solution:
      ? |2
                      matchLabelKeys: [pod-template-hash]
      : ''
      ? |2
          replicas: 3
      : |2
          replicas: 3
          strategy:
            rollingUpdate: {maxUnavailable: 1}
    feedback: the task needs 3 at all times
    lasting: true
  - edit_solution:
      ? |2
              affinity:
                podAntiAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - topologyKey: kubernetes.io/hostname
                      labelSelector:
                        matchLabels: {app: payments}
                      matchLabelKeys: [pod-template-hash]
      : |2
              affinity:
                podAntiAffinity:
                  preferredDuringSchedulingIgnoredDuringExecution:
                    - weight: 100
                      podAffinityTerm:
                        topologyKey: kubernetes.io/hostname
                        labelSelector:
                          matchLabels: {app: payments}
    feedback: A preference is only a score
  - edit_solution:
      ? |2
              affinity:
                podAntiAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - topologyKey: kubernetes.io/hostname
                      labelSelector:
                        matchLabels: {app: payments}
                      matchLabelKeys: [pod-template-hash]
      : |2
              topologySpreadConstraints:
                - topologyKey: kubernetes.io/hostname
                  maxSkew: 1
                  whenUnsatisfiable: DoNotSchedule
                  labelSelector:
                    matchLabels: {app: payments}
    feedback: The rule counts the old pods
  - edit_solution:
      ? |2
                      matchLabelKeys: [pod-template-hash]
      : ''
    then:
      - '!kubectl patch deployment payments --type=json -p ''[{"op":"add","path":"/spec/template/spec/affinity/podAntiAffinity/requiredDuringSchedulingIgnoredDuringExecution/0/matchLabelKeys","value":["pod-template-hash"]}]'''
    feedback: still enforce the rule that they were made with
    lasting: true
  - edit_solution:
      ? |2
              nodeSelector:
                pool: core
      : ''
    feedback: outside the core pool
