hints:
  - '`kubectl get nodes -L disk,disktype,storage,example.com/disk` shows all four labels in columns.'
  - '`kubectl label node NAME key=value` adds a label, and `key-` removes one.'
  - worker-c1 already has `example.com/disk`, with the wrong value. Changing a value takes `--overwrite`.
solution:
  cell: |
    !kubectl label node worker-a1 worker-b1 worker-c1 example.com/disk=ssd --overwrite
    !kubectl label node --all disk- disktype- storage-
  why: Add the new label first and remove the old ones last, so that no selector is ever without a match. The waiting pods are placed as soon as the label appears.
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
    feedback: claim an SSD that they don't have
  - edit_solution: {"!kubectl label node --all disk- disktype- storage-": ""}
    feedback: the old labels are still there
  - cell: |
      !kubectl patch deployment search -p '{"spec":{"template":{"spec":{"nodeSelector":null}}}}'
    feedback: not yours to change
  - edit_solution: {"!kubectl label node worker-a1": "!kubectl label node --all example.com/disk-\n!kubectl label node worker-a1"}
    feedback: lost the label `example.com/disk=hdd`
