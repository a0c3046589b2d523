minutes: 12
hints:
  - '`kubectl describe` does not print affinity. Use `kubectl get deployment metrics -o yaml`, or `lab.why("metrics")`.'
  - The rule names one node. Does that node still exist? What happens to a new name at the next maintenance?
  - 'Replace the requirement about the hostname with two requirements in one term: the disk and the zone.'
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: metrics
    spec:
      replicas: 1
      selector:
        matchLabels: {app: metrics}
      template:
        metadata:
          labels: {app: metrics}
        spec:
          affinity:
            nodeAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                nodeSelectorTerms:
                  - matchExpressions:
                      - {key: disk, operator: In, values: [ssd]}
                      - {key: topology.kubernetes.io/zone, operator: In, values: [zone-b]}
          containers:
            - name: metrics
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 100m, memory: 64Mi}
  why: The rule named worker-b0, and that node is gone. A replacement node usually gets the same disk and zone labels, but a new name.
blanks:
  '{key: disk, operator: In, values: [ssd]}': '{key: ____, operator: In, values: [____]}'
  'values: [zone-b]': 'values: [____]'
right:
  - cell: |
      !kubectl patch deployment metrics -p '{"spec":{"template":{"spec":{"affinity":null,"nodeSelector":{"disk":"ssd","topology.kubernetes.io/zone":"zone-b"}}}}}'
wrong:
  - cell: |
      !kubectl patch deployment metrics -p '{"spec":{"template":{"spec":{"affinity":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"kubernetes.io/hostname","operator":"In","values":["worker-b1"]}]}]}}}}}}}'
    feedback: would be shut out
  - cell: |
      !kubectl patch deployment metrics -p '{"spec":{"template":{"spec":{"nodeSelector":{"disk":"ssd","topology.kubernetes.io/zone":"zone-b"}}}}}'
    feedback: 6 by labels
  - cell: |
      !kubectl patch deployment metrics -p '{"spec":{"template":{"spec":{"affinity":null}}}}'
    feedback: outside the SSD nodes
  - cell: |
      !kubectl patch deployment metrics -p '{"spec":{"template":{"spec":{"affinity":null,"nodeName":"worker-b1"}}}}'
    feedback: sets `nodeName`
