hints:
  - This toleration has no time limit, so the pod may stay as long as it likes.
  - Which field gave `cache` one hour, at the start of the lab? It belongs in the toleration.
solution:
  edit_starter: {"effect: NoExecute\n": "effect: NoExecute\n          tolerationSeconds: 60\n"}
  why: The pod may stay for 60 seconds after the `NoExecute` taint appears. It does not tolerate the `NoSchedule` taint, so its replacement goes to another node.
blanks:
  'tolerationSeconds: 60': '____: ____'
right:
  - cell: |
      !kubectl patch deployment sessions -p '{"spec":{"template":{"spec":{"tolerations":[{"key":"example.com/maintenance","effect":"NoExecute","tolerationSeconds":60}]}}}}'
wrong:
  - edit_starter: {"    spec:\n": "    spec:\n      terminationGracePeriodSeconds: 60\n"}
    feedback: would stay without a time limit
  - edit_solution: {"key: example.com/maintenance": "key: maintenance"}
    feedback: would be evicted at once
  - edit_solution: {"tolerationSeconds: 60\n": "tolerationSeconds: 60\n        - {key: example.com/maintenance, operator: Exists}\n"}
    feedback: could land on the same node
  - edit_solution: {"- key: example.com/maintenance\n          operator": "- operator"}
    feedback: a toleration with no key
