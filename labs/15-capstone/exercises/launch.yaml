minutes: 35
hints:
  - Start with your answers to the first three exercises, unchanged. The check's table of trials then shows what is missing.
  - How long does a pod stay on a failed node by default? Does a closed zone still count as a domain? What can stop an eviction, and what can stop a preemption?
  - "`api` needs four things. Two are a short toleration for `node.kubernetes.io/unreachable`, and a spread that does not count cordoned or failed nodes. The others are a budget and a high priority."
blanks:
  "value: 10000": "value: ____"
  "priorityClassName: customer-facing": "priorityClassName: ____"
  "unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 5": "unreachable, operator: Exists, effect: ____, tolerationSeconds: ____"
  "not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 5": "not-ready, operator: Exists, effect: ____, tolerationSeconds: ____"
  "nodeTaintsPolicy: Honor": "nodeTaintsPolicy: ____"
  "minAvailable: 3": "minAvailable: ____"
solution:
  cell: |
    %%apply
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: log-agent
    spec:
      selector:
        matchLabels: {app: log-agent}
      template:
        metadata:
          labels: {app: log-agent}
        spec:
          priorityClassName: system-node-critical
          tolerations:
            - operator: Exists
          containers:
            - name: log-agent
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 50m, memory: 32Mi}
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: store
    spec:
      serviceName: store
      replicas: 3
      selector:
        matchLabels: {app: store}
      template:
        metadata:
          labels: {app: store}
        spec:
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: topology.kubernetes.io/zone
                  labelSelector:
                    matchLabels: {app: store}
          containers:
            - name: store
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 200m, memory: 256Mi}
    ---
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: store
    spec:
      minAvailable: 2
      selector:
        matchLabels: {app: store}
    ---
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata:
      name: customer-facing
    value: 10000
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 4
      strategy:
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      selector:
        matchLabels: {app: api}
      template:
        metadata:
          labels: {app: api}
        spec:
          priorityClassName: customer-facing
          nodeSelector:
            pool: fast
          tolerations:
            - {key: dedicated, value: fast, effect: NoSchedule}
            - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 5}
            - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 5}
          affinity:
            nodeAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 50
                  preference:
                    matchExpressions:
                      - {key: disk, operator: In, values: [ssd]}
            podAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 50
                  podAffinityTerm:
                    topologyKey: kubernetes.io/hostname
                    labelSelector:
                      matchLabels: {app: cache}
          topologySpreadConstraints:
            - topologyKey: topology.kubernetes.io/zone
              maxSkew: 1
              whenUnsatisfiable: DoNotSchedule
              labelSelector:
                matchLabels: {app: api}
              matchLabelKeys: [pod-template-hash]
              nodeTaintsPolicy: Honor
          containers:
            - name: api
              image: registry.k8s.io/pause:3.10
              resources:
                requests: {cpu: 200m, memory: 128Mi}
    ---
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: api
    spec:
      minAvailable: 3
      selector:
        matchLabels: {app: api}
  why: The two services need opposite things when a zone is lost. `api` must move to the other zone, so its spread does not count cordoned or failed nodes. A member of `store` must wait for its own zone. The budgets limit drains, and the priority prevents preemption.
right:
  # No priority and no zone rule for `api`: one pod to a node, and a policy at the door.
  - cell: |
      %%apply
      apiVersion: apps/v1
      kind: DaemonSet
      metadata:
        name: log-agent
      spec:
        selector:
          matchLabels: {app: log-agent}
        template:
          metadata:
            labels: {app: log-agent}
          spec:
            priorityClassName: system-node-critical
            tolerations:
              - operator: Exists
            containers:
              - name: log-agent
                image: registry.k8s.io/pause:3.10
                resources:
                  requests: {cpu: 50m, memory: 32Mi}
      ---
      apiVersion: apps/v1
      kind: StatefulSet
      metadata:
        name: store
      spec:
        serviceName: store
        replicas: 3
        podManagementPolicy: Parallel
        selector:
          matchLabels: {app: store}
        template:
          metadata:
            labels: {app: store}
          spec:
            nodeSelector:
              pool: general
            topologySpreadConstraints:
              - topologyKey: topology.kubernetes.io/zone
                maxSkew: 1
                whenUnsatisfiable: DoNotSchedule
                labelSelector:
                  matchLabels: {app: store}
            containers:
              - name: store
                image: registry.k8s.io/pause:3.10
                resources:
                  requests: {cpu: 200m, memory: 256Mi}
      ---
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata:
        name: store
      spec:
        maxUnavailable: 1
        selector:
          matchLabels: {app: store}
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: api
      spec:
        replicas: 4
        selector:
          matchLabels: {app: api}
        template:
          metadata:
            labels: {app: api}
          spec:
            tolerations:
              - {key: dedicated, operator: Exists}
              - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 0}
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms:
                    - matchExpressions:
                        - {key: pool, operator: In, values: [fast]}
                preferredDuringSchedulingIgnoredDuringExecution:
                  - weight: 1
                    preference:
                      matchExpressions:
                        - {key: disk, operator: In, values: [ssd, nvme]}
              podAffinity:
                preferredDuringSchedulingIgnoredDuringExecution:
                  - weight: 1
                    podAffinityTerm:
                      topologyKey: topology.kubernetes.io/zone
                      labelSelector:
                        matchExpressions:
                          - {key: app, operator: In, values: [cache]}
            topologySpreadConstraints:
              - topologyKey: kubernetes.io/hostname
                maxSkew: 1
                whenUnsatisfiable: DoNotSchedule
                labelSelector:
                  matchLabels: {app: api}
                matchLabelKeys: [pod-template-hash]
                nodeTaintsPolicy: Honor
            containers:
              - name: api
                image: registry.k8s.io/pause:3.10
                resources:
                  requests: {cpu: 200m, memory: 128Mi}
      ---
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata:
        name: api
      spec:
        maxUnavailable: 25%
        selector:
          matchLabels: {app: api}
      ---
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        name: fast-pool
      spec:
        matchConstraints:
          resourceRules:
            - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}
        validations:
          - message: The fast pool is not for batch jobs.
            expression: >-
              !has(object.spec.tolerations) ||
              object.spec.tolerations.all(t, has(t.key) && t.key != 'dedicated')
      ---
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        name: fast-pool
      spec:
        policyName: fast-pool
        validationActions: [Deny]
        matchResources:
          namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: batch}
wrong:
  # Little more than the first three exercises asked for.
  - edit_solution:
      "      priorityClassName: customer-facing\n": ""
      "        - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 5}\n": ""
      "minAvailable: 3": "minAvailable: 0"
    feedback: "4 of 6 trials failed: a node lost, a zone lost, a drain, an intruder."
  # A node for each pod, and none to spare. A quota in place of a priority.
  - edit_solution:
      "unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 5": "unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 0"
      "        podAffinity:\n": |2
                podAntiAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - topologyKey: kubernetes.io/hostname
                      labelSelector:
                        matchLabels: {app: api}
                podAffinity:
      "      priorityClassName: customer-facing\n": ""
    then: ["!kubectl create quota small -n batch --hard=requests.cpu=750m"]
    feedback: refused only for its size
    lasting: true
  - edit_solution: {"priorityClassName: customer-facing": "priorityClassName: system-cluster-critical"}
    feedback: has a `system-` priority class
mutants:
  without tolerations 3 in api: sound  # no trial has a node say that it is not ready
