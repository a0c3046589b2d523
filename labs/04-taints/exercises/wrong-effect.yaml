hints:
  - '`lab.why("renderer")` shows the taint. Compare it with the toleration, one part at a time.'
  - 'A taint has three parts: the key, the value and the effect. Two of them already match.'
solution:
  edit_starter: {"effect: NoExecute": "effect: NoSchedule"}
  why: The toleration named `NoExecute`, but the taint has `NoSchedule`. One effect does not include another. If a toleration names an effect, it must be the same as the taint's.
blanks:
  'effect: NoSchedule': 'effect: ____'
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
