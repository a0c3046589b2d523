minutes: 28
hints:
  - Begin with the pool. What does a pod need to enter it, and to stay inside it? Then add the two preferences, and last the rule for the zones.
  - For the pool, you need a toleration and a selector. For the SSD, use preferred node affinity. For `cache`, use preferred pod affinity.
  - Both preferences favour fast-a1, so only a hard rule keeps the zones even. Use a spread constraint that does not count the old pods during a rollout.
blanks:
  "pool: fast": "pool: ____"
  "{key: dedicated, value: fast, effect: NoSchedule}": "{key: ____, value: ____, effect: ____}"
  "values: [ssd]": "values: [____]"
  "{app: cache}": "{app: ____}"
  "topologyKey: topology.kubernetes.io/zone": "topologyKey: ____"
  "DoNotSchedule": "____"
  "[pod-template-hash]": "[____]"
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
  why: The hard rules say which nodes are allowed, and the preferences choose among them. `matchLabelKeys` spreads each revision separately. Required anti-affinity would allow only one pod on each node, but a spread constraint lets `api` grow.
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
