hints:
  - What does `invoices` ask for? `kubectl describe deployment invoices` shows its selector.
  - Compare an old node with a new one, using `kubectl get node worker-b1 worker-c1 --show-labels`.
  - The zone's label is `topology.kubernetes.io/zone` now. In a patch, `null` removes the old pair.
solution:
  cell: |
    !kubectl patch deployment invoices --type=json -p '[{"op":"add","path":"/spec/template/spec/nodeSelector","value":{"topology.kubernetes.io/zone":"zone-c"}}]'
  why: Putting the old label on the new nodes would last until the next node joins. The lasting fix is the stable label, in the workload. This patch replaces the whole selector.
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
  - edit_solution: {'"topology.kubernetes.io/zone":"zone-c"': ""}
    feedback: outside zone-c
  - edit_solution: {'"topology.kubernetes.io/zone":"zone-c"': '"kubernetes.io/hostname":"worker-c1"'}
    feedback: shut out of worker-c2
  - edit_solution: {'"zone-c"}': '"zone-c","beta.kubernetes.io/os":"linux"}'}
    feedback: Those are deprecated too
