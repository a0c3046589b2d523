hints:
  - '`lab.why("checkout")` names the pod that blocks each node.'
  - '`kubectl get pods -o wide --show-labels` shows two old test pods. Anti-affinity counts only one of them.'
  - The Terminating pod may take an hour to stop, and a plain `kubectl delete` waits for it. One flag removes a pod without waiting.
solution:
  cell: '!kubectl delete pod smoke-test --force --grace-period=0'
  why: A Terminating pod counts until it is gone from the API server. `--force` removes it without waiting for its containers to stop. Use it only when a second copy can do no harm, as with this test pod.
blanks:
  "smoke-test": "____"
right:
  - cell: '!kubectl label pod smoke-test app-'
wrong:
  - cell: '!kubectl delete pod load-test'
    feedback: it was not the cause
  - cell: '!kubectl delete pods -l app=checkout --force'
    feedback: lost 2 running pods
    lasting: true
  - cell: '!kubectl label node worker-c2 pool=core'
    feedback: has gained the label `pool=core`
  - cell: '!kubectl rollout restart deployment checkout'
    feedback: serving, and it is stuck
    lasting: true
mutants:
  a restart first: unsound  # it gets stuck, and would replace the pods that serve
