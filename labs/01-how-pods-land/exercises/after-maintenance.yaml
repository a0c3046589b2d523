hints:
  - Run `kubectl get nodes`. A cordoned node has `SchedulingDisabled` in its STATUS.
  - The scheduler never moves a pod. How can you get new pods, with the same settings?
  - You need two commands, and their order matters. First open the two nodes. Then replace the pods.
solution:
  cell: |
    !kubectl uncordon worker-c1 worker-c2
    !kubectl rollout restart deployment web
  why: Open the nodes first, and then replace the pods. A rollout replaces a few pods at a time. The empty nodes get the best scores, so new pods go there.
blanks:
  "uncordon": "____"
  "rollout restart": "rollout ____"
right:
  - cell: "!kubectl uncordon -l topology.kubernetes.io/zone=zone-c"
    then: ["!kubectl delete pods -l app=web"]
wrong:
  - cell: "!kubectl uncordon worker-c1 worker-c2"
    feedback: never moves a running pod
  - cell: "!kubectl rollout restart deployment web"
    feedback: these nodes are cordoned
  - edit_solution: {"rollout restart deployment web": "scale deployment web --replicas=6"}
    feedback: not yours to change
