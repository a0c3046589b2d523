minutes: 15
hints:
  - Which label does `invoices` select? Run `lab.why("invoices")`.
  - Compare an old node with a new one. Run `kubectl get node worker-b1 worker-c1 --show-labels`.
  - The zone's label is now `topology.kubernetes.io/zone`. Write the Deployment again, with that label in place of the old one. `kubectl describe deployment invoices` shows its other settings.
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: invoices
    spec:
      replicas: 2
      selector:
        matchLabels: {app: invoices}
      template:
        metadata:
          labels: {app: invoices}
        spec:
          nodeSelector:
            topology.kubernetes.io/zone: zone-c
          containers:
            - name: invoices
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 100m, memory: 64Mi}
  why: The old nodes had a deprecated label for the zone, and the new nodes do not. Adding it by hand would help only until the next node joins. So change the workload.
blanks:
  "topology.kubernetes.io/zone: zone-c": "____: ____"
right:
  - cell: |
      !kubectl get deployment invoices -o yaml | sed 's/failure-domain.beta/topology/' | kubectl replace -f -
  - cell: |
      !kubectl patch deployment invoices -p '{"spec":{"template":{"spec":{"nodeSelector":{"failure-domain.beta.kubernetes.io/zone":null,"topology.kubernetes.io/zone":"zone-c"}}}}}'
wrong:
  - cell: "!kubectl label node worker-c1 worker-c2 failure-domain.beta.kubernetes.io/zone=zone-c"
    feedback: have gained the label
  - cell: |
      !kubectl patch deployment invoices -p '{"spec":{"template":{"spec":{"nodeSelector":{"topology.kubernetes.io/zone":"zone-c"}}}}}'
    feedback: 6 by labels
  - edit_solution: {"      nodeSelector:\n        topology.kubernetes.io/zone: zone-c\n": ""}
    feedback: outside zone-c
  - edit_solution: {"topology.kubernetes.io/zone: zone-c": "kubernetes.io/hostname: worker-c1"}
    feedback: shut out of worker-c2
  - edit_solution: {"zone: zone-c": "zone: zone-c\n        beta.kubernetes.io/os: linux"}
    feedback: Those are deprecated too
