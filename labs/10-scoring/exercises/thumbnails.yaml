minutes: 15
hints:
  - Every rule must be soft. Think about the third pod. Compare a spot node that has a replica with a busier node that has none.
  - The preference is worth 200 points, and the spot nodes also have more room. So keeping apart must be worth well over 200.
  - A spread constraint of your own replaces the built-in spreading. Preferred pod anti-affinity is another plugin, so its points are added to the built-in spreading.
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
  why: For the third pod, anti-affinity cancels the preference, with 200 points against 200. The built-in spreading is then worth more than the spot nodes' extra room.
blanks:
  "key: capacity, operator: In, values: [spot]": "key: ____, operator: In, values: [____]"
  "podAntiAffinity:": "____:"
  "topologyKey: kubernetes.io/hostname": "topologyKey: ____"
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
