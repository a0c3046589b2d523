minutes: 15
hints:
  - Which kind of toleration matches the pool's taint, but does not name its key?
  - A toleration with no key matches every key. In the expression, "has no key" is `!has(t.key)`.
  - 'The test inside `exists` must be true in two cases: the toleration has no key, or its key is `dedicated`.'
solution:
  edit_starter: {"has(t.key) && t.key": "!has(t.key) || t.key"}
  why: A toleration with no key matches every key, so the policy must refuse it too. System pods need such tolerations. That is why the policy skips `kube-system`.
blanks:
  '!has(t.key) || t.key == ''dedicated''': ____ ____ t.key == 'dedicated'
right:
  - edit_starter:
      "!object.spec.tolerations.exists(t, has(t.key) && t.key == 'dedicated')": "object.spec.tolerations.all(t, has(t.key) && t.key != 'dedicated')"
  - cell: |
      !kubectl get validatingadmissionpolicy gpu-pool -o json | sed 's/has(t.key) [^ ]* t.key/!has(t.key) || t.key/' | kubectl replace -f -
wrong:
  - edit_starter: {"has(t.key) && t.key == 'dedicated'": "!has(t.value) || t.value == 'gpu'"}
    feedback: that every pod is given is refused too
  - edit_starter: {"has(t.key) && t.key == 'dedicated'": "has(t.key) ? t.key == 'dedicated' : !has(t.effect)"}
    feedback: tolerates all NoSchedule taints
  - edit_solution: {"[ml, kube-system]": "[ml]"}
    feedback: as the network plugin must
  - edit_solution: {"[Deny]": "[Warn]"}
    feedback: admits a pod in `default` that tolerates `dedicated=gpu:NoSchedule`
  - edit_solution: {"[CREATE, UPDATE]": "[CREATE]"}
    feedback: has to cover UPDATE
  - edit_solution: {"NotIn, values: [ml, kube-system]": "In, values: [default, kube-public]"}
    feedback: in a new namespace
  - edit_solution: {"!has(object.spec.tolerations) ||": "!has(object.spec.tolerations) || has(object.metadata.ownerReferences) ||"}
    feedback: a DaemonSet owns
  - edit_solution: {"!has(object.spec.tolerations) ||": "!has(object.spec.tolerations) || has(object.spec.containers[0].resources.limits) ||"}
    feedback: asks for a GPU
  - edit_solution: {"!has(object.spec.tolerations) ||": "!has(object.spec.tolerations) || request.userInfo.username.endsWith('-controller') ||"}
    feedback: the ReplicaSet controller may create
  - edit_solution: {"== 'dedicated'": ".endsWith('dedicated')"}
    feedback: tolerates only a similar key
