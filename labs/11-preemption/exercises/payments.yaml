hints:
  - Read the rules of `payments`, with `kubectl get deployment payments -o yaml`. Then make a plan for the node, as the scheduler does.
  - The scheduler imagines the node without all the pods of lower priority. Which pods are those? Would `payments` pass every filter without them?
  - '`payments` requires a certain pod beside it. That pod''s priority must be at least as high as the priority of `payments`.'
solution:
  cell: |
    !kubectl patch deployment cache -p '{"spec":{"template":{"spec":{"priorityClassName":"high"}}}}'
  why: The scheduler imagined the node without `reports` and without `cache`, and then the pod affinity failed. A pod should require only pods with the same priority, or a higher one.
blanks:
  "deployment cache": "deployment ____"
  "\"high\"": "\"____\""
right:
  - cell: |
      !kubectl create priorityclass backbone --value=20000
      !kubectl patch deployment cache -p '{"spec":{"template":{"spec":{"priorityClassName":"backbone"}}}}'
wrong:
  - cell: |
      !kubectl patch deployment cache -p '{"spec":{"template":{"spec":{"priorityClassName":"medium"}}}}'
    feedback: 1 Pending
  - cell: '!kubectl scale deployment reports --replicas=1'
    then:
      - lab.where("payments")
      - '!kubectl scale deployment reports --replicas=2'
    feedback: could not get it back
mutants:
  the nodes by name: sound  # the task asks only that it stay in its pool
