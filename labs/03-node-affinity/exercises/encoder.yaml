minutes: 15
hints:
  - There are two kinds of suitable node, so you need two terms.
  - '`Gt` means "greater than", and not "equal or greater". It takes one number, in quotes.'
  - Each term is tested alone. So the requirement that keeps out spot nodes must be in both terms.
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: encoder
    spec:
      replicas: 2
      selector:
        matchLabels: {app: encoder}
      template:
        metadata:
          labels: {app: encoder}
        spec:
          affinity:
            nodeAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                nodeSelectorTerms:
                  - matchExpressions:
                      - {key: disk, operator: In, values: [nvme]}
                      - {key: spot, operator: DoesNotExist}
                  - matchExpressions:
                      - {key: disk, operator: In, values: [ssd]}
                      - {key: generation, operator: Gt, values: ["4"]}
                      - {key: spot, operator: DoesNotExist}
          containers:
            - name: encoder
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 100m, memory: 64Mi}
  why: Each term describes one kind of node completely. A requirement that must always be true is repeated in every term.
blanks:
  ? "[nvme]}\n                  - {key: spot, operator: DoesNotExist}"
  : "[____]}\n                  - {key: spot, operator: ____}"
  ? "Gt, values: [\"4\"]}\n                  - {key: spot, operator: DoesNotExist}"
  : "____, values: [\"____\"]}\n                  - {key: ____, operator: ____}"
right:
  - cell: |
      %%apply
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: encoder
      spec:
        replicas: 2
        selector:
          matchLabels: {app: encoder}
        template:
          metadata:
            labels: {app: encoder}
          spec:
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms:
                    - matchExpressions:
                        - {key: disk, operator: In, values: [ssd, nvme]}
                        - {key: generation, operator: Gt, values: ["4"]}
                        - {key: spot, operator: NotIn, values: ["true"]}
                    - matchExpressions:
                        - {key: disk, operator: In, values: [nvme]}
                        - {key: spot, operator: NotIn, values: ["true"]}
            containers:
              - name: encoder
                image: registry.k8s.io/pause:3.10
                resources:
                  requests: {cpu: 100m, memory: 64Mi}
wrong:
  - cell: |
      %%apply
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: encoder
      spec:
        replicas: 2
        selector:
          matchLabels: {app: encoder}
        template:
          metadata:
            labels: {app: encoder}
          spec:
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms:
                    - matchExpressions:
                        - {key: disk, operator: In, values: [nvme]}
                    - matchExpressions:
                        - {key: disk, operator: In, values: [ssd]}
                        - {key: generation, operator: Gt, values: ["4"]}
                        - {key: spot, operator: DoesNotExist}
            containers:
              - name: encoder
                image: registry.k8s.io/pause:3.10
                resources:
                  requests: {cpu: 100m, memory: 64Mi}
    feedback: also allow worker-c2
  - cell: |
      %%apply
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: encoder
      spec:
        replicas: 2
        selector:
          matchLabels: {app: encoder}
        template:
          metadata:
            labels: {app: encoder}
          spec:
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms:
                    - matchExpressions:
                        - {key: disk, operator: In, values: [nvme]}
                        - {key: spot, operator: DoesNotExist}
                    - matchExpressions:
                        - {key: disk, operator: In, values: [ssd]}
                        - {key: generation, operator: Gt, values: ["4"]}
            containers:
              - name: encoder
                image: registry.k8s.io/pause:3.10
                resources:
                  requests: {cpu: 100m, memory: 64Mi}
    feedback: "`spot=true` and `generation=10` would take it"
  - edit_solution:
      '["4"]': '["5"]'
    feedback: shut out of worker-a1
  - edit_solution:
      'Gt, values: ["4"]': 'In, values: ["5"]'
    feedback: "`generation=10` would be shut out"
  - edit_solution:
      "      containers:": |2-
              topologySpreadConstraints:
                - {topologyKey: generation, maxSkew: 2, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: encoder}}}
              containers:
    feedback: its spread by `generation`
