minutes: 10
hints:
  - The manager undoes what you write on these nodes. Does a node say where its labels come from?
  - Run `kubectl describe node node-08`. An annotation (a note on the object) names the pool's definition. Read that object with `kubectl get` and `-o yaml`.
  - Change the ConfigMap `reserve-pool`. Its `labels` must name the new pool, and its `taints` must be empty.
blanks:
  "configmap reserve-pool": "configmap ____"
  '"labels":"pool=apps"': '"labels":"____"'
solution:
  cell: |
    !kubectl patch configmap reserve-pool -p '{"data":{"nodes":"node-08,node-09","labels":"pool=apps","taints":""}}'
  why: When you change the definition, the manager changes the nodes for you. At work, change the inventory too. Otherwise, the next comparison tells you to put the nodes back.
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
