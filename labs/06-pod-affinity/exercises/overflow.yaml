hints:
  - Run `lab.why("thumbs")`. Only one node is near enough to the cache, and that node is full.
  - Being near the cache is a wish, and not a need. The second `store` manifest, above, shows how to write that kind of rule.
  - Use a preferred rule. Each entry in its list has two fields, and the old term goes inside one of them.
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: thumbs
    spec:
      replicas: 4
      strategy:
        type: Recreate
      selector:
        matchLabels: {app: thumbs}
      template:
        metadata:
          labels: {app: thumbs}
        spec:
          affinity:
            podAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 100
                  podAffinityTerm:
                    labelSelector:
                      matchLabels: {app: cache}
                    topologyKey: kubernetes.io/hostname
          containers:
            - name: thumbs
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 300m, memory: 128Mi}
  why: '`thumbs` is faster near the cache, but it also works without that. So the rule should be preferred. A preferred rule never keeps a pod waiting.'
blanks:
  "preferredDuringScheduling": "____DuringScheduling"
  "weight: 100": "weight: ____"
  "podAffinityTerm:": "____:"
  "topologyKey: kubernetes.io/hostname": "topologyKey: ____"
right:
  - cell: |
      !kubectl patch deployment thumbs -p '{"spec":{"template":{"spec":{"affinity":{"podAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":null,"preferredDuringSchedulingIgnoredDuringExecution":[{"weight":1,"podAffinityTerm":{"labelSelector":{"matchLabels":{"app":"cache"}},"topologyKey":"kubernetes.io/hostname"}},{"weight":1,"podAffinityTerm":{"labelSelector":{"matchLabels":{"app":"cache"}},"topologyKey":"topology.kubernetes.io/zone"}}]}}}}}}'
  - edit_solution:
      "      containers:": |2-
              topologySpreadConstraints:
                - {maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: thumbs}}}
              containers:
wrong:
  - edit_starter:
      'topologyKey: kubernetes.io/hostname': 'topologyKey: topology.kubernetes.io/zone'
    feedback: by pod affinity
  - edit_solution:
      'topologyKey: kubernetes.io/hostname': 'topologyKey: topology.kubernetes.io/zone'
    feedback: likes worker-b2 as much
  - cell: |
      !kubectl patch deployment thumbs -p '{"spec":{"template":{"spec":{"affinity":null}}}}'
    feedback: no preferred pod affinity
  - edit_starter:
      'cpu: 300m': 'cpu: 200m'
    feedback: requests less cpu
  - edit_solution:
      "      containers:": |2-
              topologySpreadConstraints:
                - {topologyKey: kubernetes.io/hostname, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: Honor, labelSelector: {matchLabels: {app: thumbs}}}
              containers:
    feedback: send the next one away
