minutes: 15
hints:
  - Start with `kubectl get pods -o wide`. Which of the two pods has a node?
  - One pod has no node, so run `kubectl describe node worker-a1` to see what takes the room. For the other pod, read the output of `kubectl describe pod -l app=api`.
  - "`load-test` is an old test. Delete its DaemonSet, and not only its pods. Then create the ConfigMap that `api` needs. The ConfigMap may be empty."
solution:
  cell: |
    !kubectl delete daemonset load-test
    !kubectl create configmap api-settings
  why: First ask whether a Pending pod has a node. `indexer` had none, because the load test took the room. `api` had a node, but its ConfigMap was missing.
blanks:
  "daemonset load-test": "daemonset ____"
  "configmap api-settings": "configmap ____"
right:
  - cell: |
      %%apply
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: api-settings}
      data: {MODE: live}
    then: ["!kubectl set resources daemonset load-test --requests=cpu=10m"]
wrong:
  - cell: "!kubectl delete daemonset load-test"
    feedback: its problem is not the scheduler
  - cell: "!kubectl create configmap api-settings"
    feedback: has no node
  - cell: "!kubectl set resources deployment indexer --requests=cpu=100m"
    feedback: not yours to change
