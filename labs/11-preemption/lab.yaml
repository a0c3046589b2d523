version: 2
title: Priority and preemption
minutes: 40
summary: Predict which pods make way for a more important one, and design classes that evict only what you meant.
board:
  controls: [priority, scale, label, taint, delete, reset]
  labels: [pool]
  workload: reports
  scenes:
    slow-exit: {workload: export}
    budgeted: {controls: []}  # so that the timeline is open
    placeholder: {workload: headroom}
    again-and-again: {controls: [scale, priority, delete], workload: preview}
    headroom: {controls: [scale, priority, delete], workload: web}
    storefront: {controls: [delete, rollout], workload: storefront}
    payments: {controls: [scale, priority, pod-affinity, rollout, delete], workload: payments}
exercises: [again-and-again, headroom, storefront, payments]
