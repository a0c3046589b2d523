other-ideas:
  scene: fleet
  steps:
    - ask: Does it help to uncordon a node of the pool `apps`?
      do:
        - {open: Cordon, set: {Node or zone: apps-09}, press: Uncordon}
      see: No. The cordon is gone, but apps-09 has a `backfill` pod too. Now nine nodes lack memory.
      holds: apps_09_fails_only_for_room
    - ask: batch-01 has plenty of room. Does it help to remove its taint?
      do:
        - open: Taint
          set: {Node or zone: batch-01, Key: dedicated, Value: batch, Effect: NoSchedule}
          press: Remove taint
      see: No. The taint is gone, but batch-01 now fails on its labels. Click the waiting pod to see why.
      holds: batch_01_fails_only_for_labels
    - ask: What if batch-01 also joins the pool `apps`?
      do:
        - {open: Label, set: {Node or zone: batch-01, Key: pool, Value: apps}, press: Add label}
      see: "`checkout` runs on batch-01. That node failed two filters, so it needed two changes."
      holds: checkout_runs_on_batch_01
