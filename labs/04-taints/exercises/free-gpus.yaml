minutes: 15
hints:
  - '`lab.why("trainer")` says what the GPU nodes do not have enough of. Which pods are using it?'
  - Why did the taint not stop `thumbnails`? Look at `kubectl get deployment thumbnails -o yaml`.
  - '`thumbnails` does need a toleration. Look at the SSD nodes outside the pool, and tolerate only their taint.'
solution:
  cell: |
    !kubectl patch deployment thumbnails --type=json -p '[{"op":"add","path":"/spec/template/spec/nodeSelector","value":{"disk":"ssd"}},{"op":"add","path":"/spec/template/spec/tolerations","value":[{"key":"example.com/spot","value":"yes","effect":"NoSchedule"}]}]'
  why: '`thumbnails` needed to run on the spot nodes, but it had a toleration for everything. So it entered the pool, and took the CPU that `trainer` needs. The patch replaces its whole list of tolerations.'
blanks:
  '"key":"example.com/spot","value":"yes","effect":"NoSchedule"': '"key":"____","value":"____","effect":"____"'
right:
  - cell: |
      !kubectl get deployment thumbnails -o yaml | sed 's|- operator: Exists|- {key: example.com/spot, operator: Exists}|' | kubectl replace -f -
wrong:
  - cell: |
      !kubectl patch deployment thumbnails -p '{"spec":{"template":{"spec":{"tolerations":null}}}}'
    feedback: no SSD node is open
  - cell: |
      !kubectl patch deployment thumbnails -p '{"spec":{"template":{"spec":{"nodeSelector":{"topology.kubernetes.io/zone":"zone-b"}}}}}'
    feedback: a toleration with no key
  - cell: |
      !kubectl patch deployment thumbnails -p '{"spec":{"template":{"spec":{"tolerations":null,"nodeSelector":null}}}}'
    feedback: outside the SSD nodes
  - edit_solution: {'[{"key"': '[{"key":"dedicated","operator":"Exists"},{"key"'}
    feedback: does not belong in the pool
  - edit_solution: {"-p '[": "-p '[{\"op\":\"add\",\"path\":\"/spec/replicas\",\"value\":1},"}
    feedback: It needs its 2
