hints:
  - '`lab.why("store")` says why each node is ruled out. Which racks does the data pool have, and which should it have?'
  - Compare the cluster with the inventory, with `!schedlab pools nodes.csv --dedicated ingress,data,reserve --compare`.
  - node-04 and node-07 have each other's pool. Each needs its label and its taint put right.
solution:
  cell: |
    !kubectl taint nodes node-07 dedicated=data:NoSchedule
    !kubectl label nodes node-07 pool=data --overwrite
    !kubectl label nodes node-04 pool=apps --overwrite
    !kubectl taint nodes node-04 dedicated:NoSchedule-
  why: The pool still had three nodes, but only two racks. Calling node-04's rack `rack-c` would also have started the pod, and put two of the three members behind one power supply.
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
