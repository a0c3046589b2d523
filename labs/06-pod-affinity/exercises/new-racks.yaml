hints:
  - Compare the new nodes' labels with the `topologyKey` of `store`.
  - A new label moves no running pod. After labelling, see where the replicas are.
  - Label both nodes first. Then delete a `store` pod on worker-b3, and its replacement has only one rack left.
solution:
  cell: |
    !kubectl label node worker-b3 rack=r5 --overwrite
    !kubectl label node worker-c3 rack=r6 --overwrite
    !kubectl delete pods -l app=store --field-selector spec.nodeName=worker-b3
    !kubectl delete pods -l app=store --field-selector spec.nodeName=worker-c3
  why: The labels bring the new nodes under the rule, and deleting the pods has them placed again. The lasting cure is to label nodes as they join.
right:
  - cell: |
      !kubectl label node worker-b3 rack=r5
      !kubectl label node worker-c3 rack=r6
      !kubectl drain worker-b3 --ignore-daemonsets
      !kubectl uncordon worker-b3
wrong:
  - cell: |
      !kubectl label node worker-b3 rack=r5
      !kubectl label node worker-c3 rack=r6
    feedback: they move no running pod
  - cell: |
      !kubectl delete pods -l app=store --field-selector spec.nodeName=worker-b3
    feedback: worker-b3 has no `rack` label
  - cell: '!kubectl label node worker-b3 worker-c3 rack=r5'
    feedback: it stands in r6
  - cell: |
      !kubectl label node worker-b3 rack=r5
      !kubectl label node worker-c3 rack=r6
      !kubectl scale deployment store --replicas=5
    feedback: not yours to change
