hints:
  - Two things keep the pod off worker-b2. `lab.why("debug")` lists both.
  - A cordon is a rule for the scheduler. Which field lets a pod skip the scheduler?
  - With `nodeName`, the kubelet still adds up the requests. `cruncher` leaves only 50m of CPU free.
solution:
  edit_starter:
    "nodeSelector:\n    kubernetes.io/hostname: worker-b2": "nodeName: worker-b2"
    "cpu: 200m": "cpu: 10m"
  why: "This is a good use of `nodeName`: one pod, on one machine, for a short time. Keep its request very small, because a node with problems is often full."
blanks:
  "nodeName: worker-b2": "nodeName: ____"
  "cpu: 10m": "cpu: ____m"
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
    feedback: the kubelet refused it
  - edit_starter: {"cpu: 200m": "cpu: 10m"}
    feedback: 1 by a cordon
  - edit_starter: {"cpu: 200m": "cpu: 10m"}
    then: ["!kubectl uncordon worker-b2"]
    feedback: has been uncordoned
  - edit_solution: {"nodeName: worker-b2": "nodeName: worker-b1"}
    feedback: outside worker-b2
mutants:
  a restart first: unsound  # it loses the suspect
