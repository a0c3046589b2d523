hints:
  - Start from a `checkout` manifest, and change its names and labels. Which cure keeps the guarantee, and also keeps three pods running?
  - A new pod must be able to start beside an old one, but never beside another new one.
  - Use a required term that selects only the pods of its own revision. If pods with a plain rule already run, first run `kubectl delete deployment payments`.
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
  why: With `matchLabelKeys`, each revision avoids only itself. A new pod starts beside an old one. When the new pod is ready, an old one goes.
blanks:
  "pool: core": "pool: ____"
  "topologyKey: kubernetes.io/hostname": "topologyKey: ____"
  "[pod-template-hash]": "[____]"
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
