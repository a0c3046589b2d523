hints:
  - Two things can keep a DaemonSet's pod off a node. One makes no pod at all, and the other a Pending one.
  - You can't name a taint that doesn't exist yet. And a full node makes room only for a pod of higher priority.
  - "Add a toleration with `operator: Exists` and nothing else, and `priorityClassName: system-node-critical`."
solution:
  edit_starter:
    "      containers:\n": |2
            priorityClassName: system-node-critical
            tolerations:
              - operator: Exists
            containers:
  why: An agent that belongs on every node is the one good use of a toleration with no key. The priority lets it preempt its way onto a node that filled up first.
right:
  - edit_starter:
      "%%apply\n": |
        %%apply
        apiVersion: scheduling.k8s.io/v1
        kind: PriorityClass
        metadata:
          name: node-agent
        value: 100000
        ---
      "      containers:\n": |2
              priorityClassName: node-agent
              tolerations:
                - {operator: Exists, effect: NoSchedule}
                - {operator: Exists, effect: NoExecute}
              containers:
wrong:
  - edit_solution: {"      priorityClassName: system-node-critical\n": ""}
    feedback: can't preempt an ordinary pod
  - edit_solution:
      "- operator: Exists": "- {key: dedicated, operator: Exists}\n        - {key: node-role.kubernetes.io/control-plane, operator: Exists}"
    feedback: that nobody had seen before, and got no `log-agent`
  - edit_solution: {system-node-critical: system-node-criticl}
    feedback: there is no PriorityClass `system-node-criticl`
  - edit_solution:
      "- operator: Exists": |-
        - {key: maintenance, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
                - operator: Exists
    feedback: would evict `log-agent`
