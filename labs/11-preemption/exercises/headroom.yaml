minutes: 12
hints:
  - '`web` names no class. What is its priority, and which numbers are below that?'
  - A class may have a negative value. The placeholders also need the same nodeSelector and requests as `web`.
  - Give the class a value from -10 to -1. Name the class in the pod template's `priorityClassName`.
solution:
  cell: |
    %%apply
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata:
      name: placeholder
    value: -10
    description: Pods that only hold room.
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: headroom
    spec:
      replicas: 2
      strategy:
        type: Recreate
      selector:
        matchLabels: {app: headroom}
      template:
        metadata:
          labels: {app: headroom}
        spec:
          priorityClassName: placeholder
          nodeSelector:
            pool: shop
          containers:
            - name: headroom
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 400m, memory: 64Mi}
  why: At −10, the placeholders are below every pod with no class, and the autoscaler still adds nodes for them. Each holds room for exactly one `web` pod. They do no work, so `Recreate` may replace them all at once.
blanks:
  "value: -10": "value: ____"
  "priorityClassName: placeholder": "priorityClassName: ____"
  "pool: shop": "pool: ____"
  "{cpu: 400m, memory: 64Mi}": "{cpu: ____, memory: ____}"
right:
  - edit_solution: {'value: -10': "value: -1\npreemptionPolicy: Never", 'cpu: 400m': 'cpu: 450m'}
wrong:
  - edit_solution: {'priorityClassName: placeholder': 'priorityClassName: low'}
    feedback: preempts only pods with a lower priority
  - edit_solution: {'value: -10': 'value: -1000'}
    feedback: would add no node
  - edit_solution: {'cpu: 400m': 'cpu: 100m'}
    feedback: too small
  - edit_solution:
      "      containers:": |2-
              affinity:
                podAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
              containers:
    feedback: without the pods that its affinity requires
mutants:
  a preStop pause: unsound  # a placeholder has to stop at once
