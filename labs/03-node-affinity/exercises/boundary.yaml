hints:
  - The task has one "must never" and one "should prefer". Which kind of rule can guarantee something?
  - One `nodeAffinity` can hold a required rule and a preference. The manifest of `export`, above, shows how.
  - Move the requirement about zones into a required rule. Keep the SSD as the only preference.
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: reports
    spec:
      replicas: 2
      selector:
        matchLabels: {app: reports}
      template:
        metadata:
          labels: {app: reports}
        spec:
          affinity:
            nodeAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                nodeSelectorTerms:
                  - matchExpressions:
                      - {key: topology.kubernetes.io/zone, operator: In, values: [zone-a, zone-b]}
              preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 50
                  preference:
                    matchExpressions:
                      - {key: disk, operator: In, values: [ssd]}
          containers:
            - name: reports
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 100m, memory: 64Mi}
  why: The required rule decides which nodes are allowed. The preference then chooses among them. Before, the zones were only a preference, and a preference can lose.
blanks:
  requiredDuringSchedulingIgnoredDuringExecution: ____DuringSchedulingIgnoredDuringExecution
  'operator: In, values: [zone-a, zone-b]': 'operator: ____, values: [____]'
  preferredDuring: ____During
  'values: [ssd]': 'values: [____]'
right:
  - cell: |
      !kubectl patch deployment reports -p '{"spec":{"template":{"spec":{"affinity":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"topology.kubernetes.io/zone","operator":"In","values":["zone-a"]}]},{"matchExpressions":[{"key":"topology.kubernetes.io/zone","operator":"In","values":["zone-b"]}]}]},"preferredDuringSchedulingIgnoredDuringExecution":[{"weight":1,"preference":{"matchExpressions":[{"key":"disk","operator":"In","values":["ssd"]}]}}]}}}}}}'
wrong:
  - edit_starter:
      'weight: 50': 'weight: 1'
    feedback: outside zone-a and zone-b
  - cell: |
      !kubectl patch deployment reports -p '{"spec":{"template":{"spec":{"affinity":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"topology.kubernetes.io/zone","operator":"In","values":["zone-a","zone-b"]},{"key":"disk","operator":"In","values":["ssd"]}]}]},"preferredDuringSchedulingIgnoredDuringExecution":null}}}}}}'
    feedback: shut out of worker-a2, worker-b2
  - cell: |
      !kubectl patch deployment reports -p '{"spec":{"template":{"spec":{"affinity":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"topology.kubernetes.io/zone","operator":"In","values":["zone-a","zone-b"]}]}]},"preferredDuringSchedulingIgnoredDuringExecution":null}}}}}}'
    feedback: It has to favour the SSD nodes
  - cell: |
      !kubectl patch deployment reports -p '{"spec":{"template":{"spec":{"affinity":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"topology.kubernetes.io/zone","operator":"NotIn","values":["zone-c"]}]}]}}}}}}}'
    feedback: A new node in zone-d would take it
  - edit_solution:
      "- weight: 50": |-
        - weight: 100
                      preference:
                        matchExpressions:
                          - {key: topology.kubernetes.io/zone, operator: Exists}
                    - weight: 1
    feedback: a lead that small
  - edit_solution: {"{key: disk, operator: In, values: [ssd]}": "{key: disk, operator: NotIn, values: [hdd]}"}
    feedback: would rank as high
