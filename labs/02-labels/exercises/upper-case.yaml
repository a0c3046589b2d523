hints:
  - Test the selector first. What does `kubectl get nodes -l disk=SSD` find?
  - "`lab.why(\"orders\")` shows the selector beside the label of each node."
  - In a label, capital letters and small letters are different. Compare the value in the manifest with the value on the nodes.
solution:
  edit_starter: {"disk: SSD": "disk: ssd"}
  why: The nodes have `ssd` in small letters, so the selector must too. If you changed the nodes, other teams' selectors would stop matching.
blanks:
  "disk: ssd": "disk: ____  # as the nodes spell it"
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
