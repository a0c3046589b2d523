version: 2
title: Priority and preemption
minutes: 45
deeper_minutes: 35
builds_on: [05-eviction, 09-capacity]
summary: Predict which pods the scheduler removes for a more important pod, and choose priorities that do what you want.
board:
  controls: [priority, scale, label, taint, delete, reset]
  labels: [pool]
  workload: reports
  scenes:
    slow-exit: {workload: export}
    budgeted: {controls: []}  # so that the timeline is open
    spare-node: {workload: checkout}
    placeholder: {workload: headroom}
    again-and-again: {controls: [scale, priority, delete], workload: preview}
    headroom: {controls: [scale, priority, delete], workload: web}
    storefront: {controls: [delete, rollout], workload: storefront}
    payments: {controls: [scale, priority, pod-affinity, rollout, delete], workload: payments}
exercises: [again-and-again, storefront, headroom, payments]
