hints:
  - Five workers say `disk=hdd`. Each one's `managedFields` say which program wrote that.
  - The script also wrote another label, on other nodes. Look for the manager of `f:disk`, as in "Who changed that label?".
  - Label the two nodes whose `disk` belongs to `tidy-labels`. That takes `--overwrite`.
solution:
  cell: "!kubectl label node worker-b2 worker-c2 disk=ssd --overwrite"
  why: On those two, the manager of `disk` is `tidy-labels`. Look before you repair, since your own change replaces that record.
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
