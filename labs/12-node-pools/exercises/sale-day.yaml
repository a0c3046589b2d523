hints:
  - Whatever you write on these nodes is written over. Does a node say where its labels come from?
  - '`kubectl describe node node-08` shows an annotation that names the definition. Read that with `kubectl get … -o yaml`.'
  - In the ConfigMap `reserve-pool`, change `labels` to `pool=apps`, and empty `taints`.
solution:
  cell: |
    !kubectl patch configmap reserve-pool -p '{"data":{"nodes":"node-08,node-09","labels":"pool=apps","taints":""}}'
  why: Change the definition, and the manager changes the nodes for you. Change the inventory too, or the next comparison will tell you to put them back.
right:
  - cell: |
      %%apply
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: reserve-pool
      data:
        nodes: node-08, node-09
        labels: pool=apps, on-loan=true
wrong:
  - cell: |
      !kubectl label nodes node-08 node-09 pool=apps --overwrite
      !kubectl taint nodes node-08 node-09 dedicated-
    feedback: something has written it back
  - cell: |
      !kubectl patch configmap reserve-pool -p '{"data":{"labels":"pool=apps","taints":""}}'
      !kubectl wait nodes node-08 node-09 '--for=jsonpath={.metadata.labels.pool}=apps' --timeout=120s
      !kubectl patch configmap reserve-pool -p '{"data":{"nodes":""}}'
    feedback: did not come back
  - cell: |
      !kubectl patch configmap reserve-pool -p '{"data":{"labels":"apps"}}'
    feedback: can't use its definition
