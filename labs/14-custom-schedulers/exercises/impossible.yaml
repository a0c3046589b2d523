hints:
  - kube-scheduler does not place a pod against a required rule. Did it place these pods?
  - Read the whole pod template, with `!kubectl get deployment payments -o yaml`. Which field says who places the pods?
  - The template names a scheduler that ignores anti-affinity. Give it the name of the standard one. `kubectl patch` can do that, because it changes only the fields that you name after `-p`.
blanks:
  "\"schedulerName\":\"default-scheduler\"": "\"schedulerName\":\"____\""
solution:
  cell: '!kubectl patch deployment payments -p ''{"spec":{"template":{"spec":{"schedulerName":"default-scheduler"}}}}'''
  why: The pods asked for `first-fit`, a scheduler that takes the first worker with room. Anti-affinity works only if the pod's scheduler reads it. The new template starts a rollout, and the default scheduler places the new pods.
right:
  - cell: '!kubectl patch deployment payments --type=json -p ''[{"op":"remove","path":"/spec/template/spec/schedulerName"}]'''
wrong:
  - cell: '!kubectl delete pods -l app=payments --wait=false'
    feedback: still share a node
  - edit_solution: {default-scheduler: default}
    feedback: asks for the scheduler `default`
