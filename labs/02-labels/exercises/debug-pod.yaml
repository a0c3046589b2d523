hints:
  - Two things are in the way. `lab.why("debug")` lists both for worker-b2.
  - One field takes a pod past the scheduler, and so past the cordon.
  - With `nodeName` the kubelet still adds up requests. `cruncher` leaves 50m of CPU free.
solution:
  edit_starter:
    "nodeSelector:\n    kubernetes.io/hostname: worker-b2": "nodeName: worker-b2"
    "cpu: 200m": "cpu: 10m"
  why: This is what `nodeName` is for, a short-lived bare pod on one machine. Keep its request tiny, since the node that you want to debug is often full.
right:
  - edit_starter:
      "  containers:": "  tolerations:\n    - {key: node.kubernetes.io/unschedulable, operator: Exists}\n  containers:"
      "cpu: 200m, ": ""
  - edit_starter:
      "nodeSelector:\n    kubernetes.io/hostname: worker-b2": |-
        tolerations: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, operator: Exists}]
          affinity:
            podAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - {labelSelector: {matchLabels: {app: cruncher}}, topologyKey: kubernetes.io/hostname}
      "cpu: 200m": "cpu: 10m"
wrong:
  - edit_solution: {"cpu: 10m": "cpu: 200m"}
    feedback: not past the kubelet
  - edit_starter: {"cpu: 200m": "cpu: 10m"}
    feedback: 1 by a cordon
  - edit_starter: {"cpu: 200m": "cpu: 10m"}
    then: ["!kubectl uncordon worker-b2"]
    feedback: has been uncordoned
  - edit_solution: {"nodeName: worker-b2": "nodeName: worker-b1"}
    feedback: outside worker-b2
mutants:
  a restart first: unsound  # it loses the suspect
