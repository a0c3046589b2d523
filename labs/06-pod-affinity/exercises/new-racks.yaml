hints:
  - Compare the labels of the new nodes with the `topologyKey` of `store`.
  - A new label does not move a running pod. After you add the labels, look at where the replicas are.
  - Label both nodes first. Then delete a pod in the rack that has two. Only one rack is free for its replacement. `--field-selector spec.nodeName=NAME` makes kubectl choose the pods of one node.
solution:
  cell: |
    !kubectl label node worker-b3 rack=r5 --overwrite
    !kubectl label node worker-c3 rack=r6 --overwrite
    !kubectl delete pods -l app=store --field-selector spec.nodeName=worker-b3
    !kubectl delete pods -l app=store --field-selector spec.nodeName=worker-c3
  why: With the labels, the rule applies to the new nodes too. The scheduler then places the replacements of the deleted pods. `--field-selector` chooses the pods of one node. To avoid this problem, label each node when it joins.
blanks:
  "rack=r5": "____=____"
  "rack=r6": "____=____"
  "spec.nodeName=worker-b3": "spec.nodeName=____"
  "spec.nodeName=worker-c3": "spec.nodeName=____"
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
