hints:
  - Read the rules of `payments`. Then rehearse the preemption as the scheduler does.
  - The scheduler takes every pod of lower priority off the node, and asks whether `payments` would then pass the filters. Which pods are those?
  - '`cache` must have a priority at least as high as that of `payments`.'
solution:
  cell: |
    !kubectl patch deployment cache -p '{"spec":{"template":{"spec":{"priorityClassName":"high"}}}}'
  why: The rehearsal removed `cache` along with `reports`, and then the pod affinity failed. A pod should require only pods of its own priority, or higher.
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
    feedback: could not get back in
mutants:
  the nodes by name: sound  # the task asks only that it stay in its pool
