hints:
  - Priority does two things. It orders the queue, and it lets a pod preempt. Previews need only the first.
  - 'Add `preemptionPolicy: Never` to the class.'
solution:
  edit_starter: {'value: 500': "value: 500\npreemptionPolicy: Never"}
  why: New previews still go to the front of the queue, but they wait for room to come free. The policy can't be edited in place, so `%%apply` deletes the class and makes it again.
right:
  - cell: |
      !kubectl create priorityclass polite --value=2000 --preemption-policy=Never
      !kubectl patch deployment preview -p '{"spec":{"template":{"spec":{"priorityClassName":"polite"}}}}'
wrong:
  - edit_starter: {'value: 500': 'value: 100'}
    feedback: no longer stands ahead
  - cell: '!kubectl create poddisruptionbudget reports --selector=app=reports --min-available=2'
    feedback: lost its work again
  - cell: |
      !kubectl patch deployment preview -p '{"spec":{"template":{"spec":{"nodeSelector":null}}}}'
    feedback: "`preview` has changed, in `nodeSelector`"
  - cell: '!kubectl delete priorityclass previews'
    feedback: refuses every new pod of `preview`
  - edit_solution: {'value: 500': "value: 500\nglobalDefault: true"}
    feedback: is the default now
