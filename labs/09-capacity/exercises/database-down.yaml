hints:
  - Which node can reach the data? Start from `kubectl describe pv`, and then ask what keeps `db` off that node.
  - The scheduler reports one reason for each node. `lab.why("db")` lists them all, and store-1 has two.
  - Remove `disk` from the nodeSelector, and delete the pod that holds the port.
solution:
  cell: |
    !kubectl patch deployment db -p '{"spec":{"template":{"spec":{"nodeSelector":{"disk":null}}}}}'
    !kubectl delete pod tunnel
  why: The data decides the node, so every other rule has to allow store-1. The selector's failure hid the port's. To move to an SSD, somebody must first copy the data to a volume there.
right:
  - cell: |
      !kubectl delete pod tunnel
      !kubectl patch deployment db -p '{"spec":{"template":{"spec":{"nodeSelector":{"disk":"hdd"}}}}}'
  - cell: |
      !kubectl delete pod tunnel
      !kubectl patch deployment db --type=json -p '[{"op":"remove","path":"/spec/template/spec/nodeSelector/disk"},{"op":"add","path":"/spec/template/spec/hostNetwork","value":true},{"op":"remove","path":"/spec/template/spec/containers/0/ports/0/hostPort"}]'
wrong:
  - edit_solution: {"!kubectl delete pod tunnel": ""}
    feedback: 1 by a host port
  - cell: |
      !kubectl patch deployment db -p '{"spec":{"template":{"spec":{"volumes":[{"name":"data","persistentVolumeClaim":null,"emptyDir":{}}]}}}}'
    feedback: have lost the data of `db-data`
  - cell: "!kubectl label node store-1 disk=ssd --overwrite"
    feedback: "`disk=ssd` in place of `disk=hdd`"
  - cell: |
      !kubectl delete pod tunnel
      !kubectl patch deployment db -p '{"spec":{"template":{"spec":{"nodeSelector":{"disk":null}}}}}'
    then:
      - lab.where("db")
      - |
        !kubectl patch deployment db -p '{"spec":{"strategy":{"type":"RollingUpdate"}}}'
    feedback: the next rollout got stuck
mutants:
  the nodes by name: sound  # its volume holds it to one node
  no rule for pool: sound  # its volume holds it to one node
  the complement for pool: sound  # its volume holds it to one node
