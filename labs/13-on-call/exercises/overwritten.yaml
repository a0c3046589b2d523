hints:
  - Five workers have `disk=hdd`. The `managedFields` of each node say which program wrote that label.
  - The script also wrote another label, on some other nodes. So look for the manager of `f:disk`, with the command from "Who changed that label?".
  - Label the two nodes on which `tidy-labels` wrote `disk`. To change a label's value, you need `--overwrite`.
blanks:
  "worker-b2 worker-c2": "____ ____"
solution:
  cell: "!kubectl label node worker-b2 worker-c2 disk=ssd --overwrite"
  why: On those two nodes, the manager of `disk` is `tidy-labels`. Look before you repair, because your own change replaces that record.
right:
  - cell: |
      !kubectl label node worker-b2 worker-c2 disk-
      !kubectl label node worker-b2 worker-c2 disk=ssd --field-manager=inventory-sync
wrong:
  - cell: "!kubectl label node -l owner=platform disk=ssd --overwrite"
    feedback: worker-a2 has no SSD
    lasting: true
  - cell: "!kubectl label node worker-b2 disk=ssd --overwrite"
    feedback: still lacks `disk=ssd`
