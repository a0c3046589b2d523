minutes: 15
hints:
  - 'A sidecar is an entry in `initContainers` that has `restartPolicy: Always`. The entries start in the order of the list.'
  - Two pods must fit in 1486Mi. Try both orders of `logs` and `restore`. In each order, what else is running while `restore` runs?
  - List `restore` before `logs`. There is no room for a surge pod, so the rollout must let one old pod go first.
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: search
    spec:
      replicas: 2
      strategy:
        rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
      selector:
        matchLabels: {app: search}
      template:
        metadata:
          labels: {app: search}
        spec:
          initContainers:
            - name: restore
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {memory: 640Mi}
            - name: logs
              image: registry.k8s.io/pause:3.10
              restartPolicy: Always
              resources:
                requests: {memory: 128Mi}
          containers:
            - name: search
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {memory: 512Mi}
  why: First `restore` runs alone, and needs 640Mi. Then `logs` and `search` run together, and also need 640Mi. With `logs` first, the pod would reserve 768Mi, and only one pod would fit.
blanks:
  "maxUnavailable: 1": "maxUnavailable: ____"
  "name: restore": "name: ____"
  "memory: 640Mi": "memory: ____"
  "name: logs": "name: ____"
  "restartPolicy: Always": "restartPolicy: ____"
  "memory: 128Mi": "memory: ____"
right:
  - edit_solution:
      "{maxSurge: 0, maxUnavailable: 1}": "{maxUnavailable: 50%}"
      "requests: {memory: 512Mi}": "limits: {memory: 0.5Gi}"
wrong:
  - edit_solution:
      "        - name: restore\n          image: registry.k8s.io/pause:3.10\n          resources:\n            requests: {memory: 640Mi}\n": ""
      "      containers:": "        - {name: restore, image: 'registry.k8s.io/pause:3.10', resources: {requests: {memory: 640Mi}}}\n      containers:"
    feedback: each pod reserves 768Mi
  - edit_solution: {"          restartPolicy: Always\n": ""}
    feedback: the app would wait for it to end
  - edit_solution: {"  strategy:\n    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}\n": ""}
    feedback: the next rollout got stuck
