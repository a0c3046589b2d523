hints:
  - The pod is gone, but its events are not. Run `kubectl get events`.
  - '`nodeName` skips the scheduler, but not a NoExecute taint. `kubectl describe node worker-b2` shows it.'
  - Tolerate `example.com/quarantine`, with `operator` set to `Exists`.
solution:
  edit_starter:
    "  containers:\n": |2
        tolerations:
          - {key: example.com/quarantine, operator: Exists, effect: NoExecute, tolerationSeconds: 3600}
        containers:
  why: NoExecute is enforced on pods that have a node, however they got it. With a time limit, the pod also clears itself away if you forget it.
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
