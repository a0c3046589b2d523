minutes: 10
hints:
  - '`lab.why("warehouse")` says why each node fails. The two nodes have different problems.'
  - '`Gt` needs a label that is a whole number. `DoesNotExist` does not look at the value.'
  - On worker-c1, one label needs a new value. On worker-c2, one label must be removed.
solution:
  cell: |
    !kubectl label node worker-c1 generation=6 --overwrite
    !kubectl label node worker-c2 burn-in-
  why: '`v6` is not a number, so it fails every `Gt` test. And `burn-in=false` is still a label that exists, so it fails `DoesNotExist`.'
blanks:
  generation=6: generation=____
  burn-in-: ____-
right:
  - cell: |
      !kubectl label node -l topology.kubernetes.io/zone=zone-c generation=6 burn-in- --overwrite
wrong:
  - edit_solution:
      burn-in-: burn-in=done --overwrite
    feedback: The value does not matter
  - edit_solution:
      generation=6: generation=99
    feedback: does not say `6`
  - cell: '!kubectl label node worker-b2 disk=nvme --overwrite'
    feedback: "`disk=nvme` in place of `disk=hdd`"
  - cell: |
      !kubectl patch deployment warehouse -p '{"spec":{"template":{"spec":{"affinity":null}}}}'
    feedback: not yours to change
