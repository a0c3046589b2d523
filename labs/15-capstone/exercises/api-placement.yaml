hints:
  - Sort the requirements into musts and wishes. A must is a filter, and a wish is a score.
  - The pool takes a toleration and a selector. Both wishes pull towards fast-a1, so only a hard rule keeps the zones even.
  - "Spread over the zone with `maxSkew: 1` and `DoNotSchedule`, and add `matchLabelKeys: [pod-template-hash]` for the rollouts."
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 4
      strategy:
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      selector:
        matchLabels: {app: api}
      template:
        metadata:
          labels: {app: api}
        spec:
          nodeSelector:
            pool: fast
          tolerations:
            - {key: dedicated, value: fast, effect: NoSchedule}
          affinity:
            nodeAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 50
                  preference:
                    matchExpressions:
                      - {key: disk, operator: In, values: [ssd]}
            podAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 50
                  podAffinityTerm:
                    topologyKey: kubernetes.io/hostname
                    labelSelector:
                      matchLabels: {app: cache}
          topologySpreadConstraints:
            - topologyKey: topology.kubernetes.io/zone
              maxSkew: 1
              whenUnsatisfiable: DoNotSchedule
              labelSelector:
                matchLabels: {app: api}
              matchLabelKeys: [pod-template-hash]
          containers:
            - name: api
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 200m, memory: 128Mi}
  why: The hard rules leave the scheduler a choice of nodes, and the preferences choose among those. Each revision is spread by itself, and unlike anti-affinity, spread has no ceiling.
right:
  - edit_solution:
      "maxSurge: 1, maxUnavailable: 0": "maxSurge: 0, maxUnavailable: 1"
      "          matchLabelKeys: [pod-template-hash]\n": ""
wrong:
  - edit_solution: {DoNotSchedule: ScheduleAnyway}
    feedback: "`ScheduleAnyway` is only a score"
  - edit_solution: {"          matchLabelKeys: [pod-template-hash]\n": ""}
    feedback: The rule counts the old pods
  - edit_solution: {"{app: cache}": "{app: redis}"}
    feedback: no preferred pod affinity draws `api` to `cache`
