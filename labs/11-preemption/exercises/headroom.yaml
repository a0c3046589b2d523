hints:
  - '`web` names no class. What is its priority, and what is below that?'
  - A class may have a negative value. The placeholders also need the nodeSelector and the requests of `web`.
  - Make a class with the value -10, and name it in the `priorityClassName` of a Deployment with 2 replicas.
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
  why: At −10 the placeholders are below every pod with no class, and the autoscaler still counts them. Each holds room for exactly one `web` pod. They serve nobody, so `Recreate` may replace them all at once.
right:
  - edit_solution: {'value: -10': "value: -1\npreemptionPolicy: Never", 'cpu: 400m': 'cpu: 450m'}
wrong:
  - edit_solution: {'priorityClassName: placeholder': 'priorityClassName: low'}
    feedback: preempts only those that are below it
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
  a preStop pause: unsound  # a placeholder has to make way at once
