minutes: 10
hints:
  - '`lab.why("store")` says why each node refuses the pod. Which racks does the data pool have? Which racks should it have?'
  - Compare the cluster with the inventory. Run `!schedlab pools nodes.csv --dedicated ingress,data,reserve --compare`.
  - node-04 and node-07 are in each other's pool. Correct the label and the taint of both nodes.
blanks:
  "node-07 dedicated=data:NoSchedule": "node-07 ____"
  "pool=data": "pool=____"
  "pool=apps": "pool=____"
  "dedicated:NoSchedule-": "____:NoSchedule-"
solution:
  cell: |
    !kubectl taint nodes node-07 dedicated=data:NoSchedule
    !kubectl label nodes node-07 pool=data --overwrite
    !kubectl label nodes node-04 pool=apps --overwrite
    !kubectl taint nodes node-04 dedicated:NoSchedule-
  why: The pool still had three nodes, but they were in only two racks. A false label `rack-c` on node-04 would also start the pod. But then one power failure could stop two of the three members.
right:
  - cell: |
      !kubectl patch node node-04 --type=merge -p '{"metadata":{"labels":{"pool":"apps"}},"spec":{"taints":null}}'
      !kubectl label nodes node-07 pool=data --overwrite
      !kubectl taint nodes node-07 dedicated=data:NoSchedule
wrong:
  - cell: "!kubectl label nodes node-04 failure-domain=rack-c --overwrite"
    feedback: "`failure-domain=rack-c` in place of `failure-domain=rack-b`"
    lasting: true
  - cell: |
      !kubectl label nodes node-07 pool=data --overwrite
      !kubectl label nodes node-04 pool=apps --overwrite
    feedback: node-04 has the taint `dedicated=data:NoSchedule`
