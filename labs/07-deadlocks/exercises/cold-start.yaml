hints:
  - One of the two workloads must be able to start first.
  - The task needs only one of the two rules. Which one?
  - A rule that the task does not need can be removed, or it can become preferred.
solution:
  edit_starter:
    ? |2
            affinity:
              podAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  - topologyKey: kubernetes.io/hostname
                    labelSelector:
                      matchLabels: {app: storefront}
    : ''
  why: '`sessions` can now start on any worker, and `storefront` follows it. Required affinity between two workloads should point in one direction only.'
blanks:
  "requiredDuringScheduling": "____DuringScheduling"
  "topologyKey: kubernetes.io/hostname": "topologyKey: ____"
  "{app: sessions}\n      containers:": "{app: ____}\n      containers:"
right:
  - edit_starter:
      ? |2
              affinity:
                podAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - topologyKey: kubernetes.io/hostname
                      labelSelector:
                        matchLabels: {app: storefront}
      : |2
              affinity:
                podAffinity:
                  preferredDuringSchedulingIgnoredDuringExecution:
                    - weight: 100
                      podAffinityTerm:
                        topologyKey: kubernetes.io/hostname
                        labelSelector:
                          matchLabels: {app: storefront}
  - edit_starter:
      "          matchLabels: {app: storefront}": "          matchExpressions: [{key: app, operator: In, values: [sessions, storefront]}]"
wrong:
  - edit_starter:
      ? |2
              affinity:
                podAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - topologyKey: kubernetes.io/hostname
                      labelSelector:
                        matchLabels: {app: sessions}
      : ''
    feedback: only on a node that has a `sessions` pod
  - cell: '!kubectl run seed --image=registry.k8s.io/pause:3.10 --labels=app=sessions'
    feedback: "`seed` is no part of the task"
  - cell: '!kubectl run seed --image=registry.k8s.io/pause:3.10 --labels=app=sessions'
    then:
      - lab.where()
      - '!kubectl delete pod seed'
    feedback: could not start again from nothing
  - edit_starter:
      ? |2
              affinity:
                podAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - topologyKey: kubernetes.io/hostname
                      labelSelector:
                        matchLabels: {app: storefront}
      : |2
              nodeSelector: {kubernetes.io/hostname: worker-a1}
    feedback: shut out
  - cell: |
      !kubectl patch deployment storefront sessions -p '{"spec":{"template":{"metadata":{"labels":{"part-of":"shop"}},"spec":{"affinity":{"podAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":[{"labelSelector":{"matchLabels":{"part-of":"shop"}},"topologyKey":"kubernetes.io/hostname"}]}}}}}}'
    feedback: and a pod of its own on
mutants:
  another workload scaled: sound  # both are the learner's to edit
