hints:
  - What keeps a pod out of the scheduler's queue, until somebody removes a name from the pod?
  - Look at the pod `restore` above. In a Deployment, that field belongs in the pod template, beside `containers`.
blanks:
  "schedulingGates:": "____:"
  "name: example.com/approved": "name: ____"
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: canary
    spec:
      replicas: 2
      selector:
        matchLabels: {app: canary}
      template:
        metadata:
          labels: {app: canary}
        spec:
          schedulingGates:
            - name: example.com/approved
          containers:
            - name: canary
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 100m, memory: 64Mi}
  why: Every new pod has the gate, even one that replaces an evicted pod at night. That is why a program usually removes gates, and not a person.
right:
  - edit_solution:
      "      containers:": "      schedulerName: default-scheduler\n      nodeSelector: {topology.kubernetes.io/zone: zone-a}\n      containers:"
wrong:
  - edit_solution:
      "      schedulingGates:\n        - name: example.com/approved": '      nodeSelector: {example.com/approved: "true"}'
    feedback: no scheduling gate called
  - edit_solution:
      "      containers:": "        - name: example.com/tested\n      containers:"
    feedback: approval is not enough
  - edit_solution: {"      containers:": "      schedulerName: release-manager\n      containers:"}
    feedback: If none of that name runs
