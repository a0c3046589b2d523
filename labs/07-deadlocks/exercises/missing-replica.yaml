hints:
  - '`lab.why("checkout")` names the pod that is in the way on each node.'
  - '`kubectl get pods -o wide --show-labels` shows two leftovers. Only one of them counts.'
  - The Terminating pod has an hour of grace. `kubectl delete pod NAME --force` removes it from the API at once.
solution:
  cell: '!kubectl delete pod smoke-test --force --grace-period=0'
  why: A Terminating pod counts until it is gone from the API. `--force` removes it without waiting for its containers to stop, so use it only when a second copy can do no harm, as with this test.
right:
  - cell: '!kubectl label pod smoke-test app-'
wrong:
  - cell: '!kubectl delete pod load-test'
    feedback: it was never in the way
  - cell: '!kubectl delete pods -l app=checkout --force'
    feedback: lost 2 running pods
    lasting: true
  - cell: '!kubectl label node worker-c2 pool=core'
    feedback: has gained the label `pool=core`
  - cell: '!kubectl rollout restart deployment checkout'
    feedback: it has jammed
    lasting: true
mutants:
  a restart first: unsound  # it jams, and would replace the pods that serve
