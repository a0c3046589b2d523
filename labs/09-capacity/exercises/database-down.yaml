hints:
  - Which node can reach the data? `kubectl describe pv` tells you. Then find out what keeps `db` off that node.
  - The scheduler reports only the first filter that each node fails. `lab.why("db")` lists all of them, and store-1 fails two.
  - Remove one label from the nodeSelector of `db`. Then delete the pod that has the host port.
solution:
  cell: |
    !kubectl patch deployment db -p '{"spec":{"template":{"spec":{"nodeSelector":{"disk":null}}}}}'
    !kubectl delete pod tunnel
  why: The data is on store-1, so all the other rules must allow store-1. The nodeSelector failed first, and that hid the problem with the port. To move to an SSD, somebody must first copy the data to a volume there.
blanks:
  "\"disk\":null": "\"____\":null"
  "pod tunnel": "pod ____"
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
