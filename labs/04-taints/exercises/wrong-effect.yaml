hints:
  - '`lab.why("renderer")` spells out the taint. Compare it with the toleration, part by part.'
  - The effects must be the same, unless the toleration names none.
solution:
  edit_starter: {"effect: NoExecute": "effect: NoSchedule"}
  why: NoExecute sounds stronger, but it doesn't include NoSchedule. Key, value and effect must all match.
right:
  - edit_starter: {"          effect: NoExecute\n": ""}
  - cell: |
      !kubectl patch deployment renderer -p '{"spec":{"template":{"spec":{"tolerations":[{"key":"dedicated","operator":"Exists"}]}}}}'
wrong:
  - edit_starter: {"effect: NoExecute": "effect: PreferNoSchedule"}
    feedback: 3 by a taint
  - cell: "!kubectl taint nodes -l pool=gpu dedicated-"
    feedback: have lost the taint
  - cell: |
      !kubectl patch deployment renderer -p '{"spec":{"template":{"spec":{"tolerations":[{"operator":"Exists"}]}}}}'
    feedback: a toleration with no key
  - edit_starter: {"      nodeSelector:\n        pool: gpu\n": "      nodeName: worker-c1\n"}
    feedback: That skips the scheduler
