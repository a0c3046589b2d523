hints:
  - One of the two wishes is a must. Which kind of rule can promise it?
  - A `nodeAffinity` can hold a required rule and a preferred one side by side, as `export` does above.
  - Move the zones into a required term, and leave the SSD as the only preference.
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
  why: The required rule draws the boundary, and the preference ranks the nodes inside it. A preference for the zones held only while they had room to spare.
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
