hints:
  - "`kubectl get nodes -L disk,disktype,storage,example.com/disk` shows all four labels in columns. Which three nodes have an old label?"
  - "`kubectl label node NAME KEY=VALUE` adds a label, and `KEY-` removes one. You can name several nodes in one command."
  - "worker-c1 already has `example.com/disk`, with the wrong value. To change a value, add `--overwrite`."
solution:
  cell: |
    !kubectl label node worker-a1 worker-b1 worker-c1 example.com/disk=ssd --overwrite
    !kubectl label node --all disk- disktype- storage-
  why: Add the new label first, and remove the old labels last. The waiting pods are placed as soon as the new label appears. `--all` means every node, so kubectl prints `not found` wherever a label was not there.
blanks:
  "worker-a1 worker-b1 worker-c1": "____ ____ ____"
  "disk- disktype- storage-": "____ ____ ____"
right:
  - cell: |
      !kubectl label node -l disk=ssd example.com/disk=ssd disk-
      !kubectl label node -l disktype=SSD example.com/disk=ssd disktype-
      !kubectl label node worker-c1 example.com/disk- storage-
      !kubectl label node worker-c1 example.com/disk=ssd
wrong:
  - edit_solution: {" --overwrite": ""}
    feedback: is missing from worker-c1
  - edit_solution: {"worker-a1 worker-b1 worker-c1": "-l topology.kubernetes.io/zone"}
    feedback: have the SSD label, but no SSD
  - edit_solution: {"!kubectl label node --all disk- disktype- storage-": ""}
    feedback: the old labels are still there
  - cell: |
      !kubectl patch deployment search -p '{"spec":{"template":{"spec":{"nodeSelector":null}}}}'
    feedback: not yours to change
  - edit_solution: {"!kubectl label node worker-a1": "!kubectl label node --all example.com/disk-\n!kubectl label node worker-a1"}
    feedback: lost the label `example.com/disk=hdd`
