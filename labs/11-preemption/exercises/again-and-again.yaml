hints:
  - Priority does two things. It orders the queue, and it lets a pod preempt. `preview` needs only the first.
  - Look at the class `patient`, which `trainer` used. Which line made `trainer` wait?
solution:
  edit_starter: {'value: 500': "value: 500\npreemptionPolicy: Never"}
  why: New `preview` pods still go ahead in the queue, but they wait until there is room. A class's policy cannot be edited, so `%%apply` deletes the class and creates it again.
blanks:
  "preemptionPolicy: Never": "preemptionPolicy: ____"
right:
  - cell: |
      !kubectl create priorityclass polite --value=2000 --preemption-policy=Never
      !kubectl patch deployment preview -p '{"spec":{"template":{"spec":{"priorityClassName":"polite"}}}}'
wrong:
  - edit_starter: {'value: 500': 'value: 100'}
    feedback: no longer goes ahead
  - cell: '!kubectl create poddisruptionbudget reports --selector=app=reports --min-available=2'
    feedback: lost its work again
  - cell: |
      !kubectl patch deployment preview -p '{"spec":{"template":{"spec":{"nodeSelector":null}}}}'
    feedback: "`preview` has changed, in `nodeSelector`"
  - cell: '!kubectl delete priorityclass previews'
    feedback: refuses every new pod of `preview`
  - edit_solution: {'value: 500': "value: 500\nglobalDefault: true"}
    feedback: is the default now
