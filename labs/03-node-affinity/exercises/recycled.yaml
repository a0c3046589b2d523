hints:
  - '`kubectl describe` does not print affinity. Use `kubectl get deployment metrics -o yaml`, or `lab.why("metrics")`.'
  - The rule names a node. Is that node still there, and would its successor's name last any longer?
  - 'Replace the hostname with two requirements in one term: the disk and the zone.'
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
  why: The rule named worker-b0, which is gone. A replacement keeps its pool's labels, but seldom its name.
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
