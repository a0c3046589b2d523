hints:
  - Every rule has to be soft. Work out the third pod's scores, on a spot node that has a replica, and on a busier on-demand node that has none.
  - The preference is worth 200, and the spot nodes have more room too. So keeping apart must be worth well over 200.
  - A spread constraint of your own replaces the built-in one. Preferred pod anti-affinity is another plugin, and adds to it.
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: thumbnails
    spec:
      replicas: 3
      selector:
        matchLabels: {app: thumbnails}
      template:
        metadata:
          labels: {app: thumbnails}
        spec:
          affinity:
            nodeAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 100
                  preference:
                    matchExpressions:
                      - {key: capacity, operator: In, values: [spot]}
            podAntiAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 100
                  podAffinityTerm:
                    topologyKey: kubernetes.io/hostname
                    labelSelector:
                      matchLabels: {app: thumbnails}
          containers:
            - name: thumbnails
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 100m, memory: 64Mi}
  why: For the third pod, anti-affinity cancels the preference, 200 against 200. The built-in spreading then outweighs the spot nodes' extra room.
right:
  - edit_solution:
      '        podAntiAffinity:': |2-
                    - weight: 100
                      preference:
                        matchExpressions:
                          - {key: capacity, operator: Exists}
                podAntiAffinity:
wrong:
  - edit_solution:
      ? |2-
                podAntiAffinity:
                  preferredDuringSchedulingIgnoredDuringExecution:
                    - weight: 100
                      podAffinityTerm:
                        topologyKey: kubernetes.io/hostname
                        labelSelector:
                          matchLabels: {app: thumbnails}
      : |2-
              topologySpreadConstraints:
                - topologyKey: kubernetes.io/hostname
                  maxSkew: 1
                  whenUnsatisfiable: ScheduleAnyway
                  labelSelector:
                    matchLabels: {app: thumbnails}
    feedback: replicas share a node
  - edit_solution:
      ? |2-
                  preferredDuringSchedulingIgnoredDuringExecution:
                    - weight: 100
                      podAffinityTerm:
                        topologyKey
      : |2-
                  requiredDuringSchedulingIgnoredDuringExecution:
                    -   topologyKey
    feedback: one would wait
  - edit_solution: {'values: [spot]': 'values: [Spot]'}
    feedback: It has to favour the spot nodes
