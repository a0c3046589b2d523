hints:
  - '`lab.why("warehouse")` says what each node lacks. The two nodes have different faults.'
  - '`Gt` needs a label that is a whole number. `DoesNotExist` doesn''t look at the value.'
  - Overwrite `generation` on worker-c1 with `6`, and remove `burn-in` from worker-c2.
solution:
  cell: |
    !kubectl label node worker-c1 generation=6 --overwrite
    !kubectl label node worker-c2 burn-in-
  why: '`v6` is not a number, so it is greater than nothing. And `burn-in=false` is still a label that exists.'
right:
  - cell: |
      !kubectl label node -l topology.kubernetes.io/zone=zone-c generation=6 burn-in- --overwrite
wrong:
  - edit_solution:
      burn-in-: burn-in=done --overwrite
    feedback: whatever the value says
  - edit_solution:
      generation=6: generation=99
    feedback: does not say `6`
  - cell: '!kubectl label node worker-b2 disk=nvme --overwrite'
    feedback: "`disk=nvme` in place of `disk=hdd`"
  - cell: |
      !kubectl patch deployment warehouse -p '{"spec":{"template":{"spec":{"affinity":null}}}}'
    feedback: not yours to change
