hints:
  - '`lab.why("trainer")` says what the GPU nodes are short of. Who has taken it?'
  - How did `thumbnails` get past the taint? See `kubectl get deployment thumbnails -o yaml`.
  - Its toleration was put there for a reason. Look at the other SSD nodes, and tolerate just their taint.
solution:
  cell: |
    !kubectl patch deployment thumbnails --type=json -p '[{"op":"add","path":"/spec/template/spec/nodeSelector","value":{"disk":"ssd"}},{"op":"add","path":"/spec/template/spec/tolerations","value":[{"key":"example.com/spot","value":"yes","effect":"NoSchedule"}]}]'
  why: Someone needed `thumbnails` on the spot nodes, and gave it a toleration for everything. It took the pool's CPU, and a GPU is no use without that. The patch replaces the whole list.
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
    feedback: no business there
  - edit_solution: {"-p '[": "-p '[{\"op\":\"add\",\"path\":\"/spec/replicas\",\"value\":1},"}
    feedback: It needs its 2
