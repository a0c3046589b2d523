hints:
  - The pod is gone, but its events are still there. Run `kubectl get events`.
  - '`nodeName` skips the scheduler, but it does not protect a pod from a `NoExecute` taint. Look at `kubectl describe node worker-b2`.'
  - Give the pod a toleration for that taint. If it has a time limit, the limit must be one hour or more.
solution:
  edit_starter:
    "  containers:\n": |2
        tolerations:
          - {key: example.com/quarantine, operator: Exists, effect: NoExecute, tolerationSeconds: 3600}
        containers:
  why: A `NoExecute` taint applies to every pod on the node, also to a pod with `nodeName`. With the time limit, the pod is removed even if you forget it.
blanks:
  'key: example.com/quarantine': 'key: ____'
  'effect: NoExecute': 'effect: ____'
  '3600': ____
right:
  - edit_starter:
      "  nodeName: worker-b2\n": |2
          nodeSelector: {kubernetes.io/hostname: worker-b2}
          tolerations:
            - {key: example.com/quarantine, value: malware}
wrong:
  - edit_solution: {"3600": "600"}
    feedback: You need an hour
  - edit_solution: {"key: example.com/quarantine, ": ""}
    feedback: a toleration with no key
  - edit_solution: {"  nodeName: worker-b2\n": ""}
    feedback: outside worker-b2
  - cell: "!kubectl taint node worker-b2 example.com/quarantine-"
    feedback: has lost the taint
