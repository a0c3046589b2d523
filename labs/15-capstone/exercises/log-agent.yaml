hints:
  - "Two things can keep a DaemonSet's pod off a node: a taint, and too little room."
  - You cannot name a taint that does not exist yet. But a toleration does not need a key or an effect.
  - A toleration that has only an operator matches every taint. For the full node, the pod needs a class with a higher priority than ordinary pods.
blanks:
  "priorityClassName: system-node-critical": "priorityClassName: ____"
  "operator: Exists": "operator: ____"
solution:
  edit_starter:
    "      containers:\n": |2
            priorityClassName: system-node-critical
            tolerations:
              - operator: Exists
            containers:
  why: A toleration with no key matches every taint, which is right for an agent that every node needs. The high priority lets the agent preempt a pod on a full node.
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
