hints:
  - Ask the nodes first. What does `kubectl get nodes -l disk=SSD` find?
  - '`lab.why("orders")` puts the selector and each node''s label side by side.'
  - Label values are case-sensitive. Change the one in the manifest.
solution:
  edit_starter: {"disk: SSD": "disk: ssd"}
  why: The nodes say `ssd`, so the selector must too. Relabelling the nodes would break everyone else who selects them.
right:
  - cell: |
      !kubectl patch deployment orders -p '{"spec":{"template":{"spec":{"nodeSelector":{"disk":"ssd"}}}}}'
wrong:
  - cell: "!kubectl label node worker-a1 worker-b1 disk=SSD --overwrite"
    feedback: "`disk=SSD` in place of `disk=ssd`"
  - edit_starter: {"      nodeSelector:\n        disk: SSD\n": ""}
    feedback: outside the SSD nodes
  - edit_starter: {"nodeSelector:\n        disk: SSD": "nodeName: worker-a1"}
    feedback: skips the scheduler
  - edit_starter: {"disk: SSD": "kubernetes.io/hostname: worker-a1"}
    feedback: shut out of worker-b1
