version: 2
title: Node pools
minutes: 45
deeper_minutes: 50
builds_on: [05-eviction]
summary: Turn a list of machines into pools, change them in a safe order, and check the result.
board:
  controls: [label, taint, tolerations, rollout, scale, reset]
  group_by: pool
  scenes:
    labels-only: {controls: [rollout, tolerations, label, taint, scale, reset], workload: reports}
    late-taint: {controls: [rollout, tolerations, label, taint], workload: reports}
    no-data-pool: {workload: search}
    every-pool: {controls: [tolerations, node-affinity, label, taint], workload: metrics}
    third-member: {controls: [label, taint, delete], workload: store}
    sale-day: {controls: [label, taint, delete], workload: shop}
    empty-reserve: {controls: [rollout, delete, label, taint, tolerations, node-selector]}
exercises: [delivery, every-pool, third-member, sale-day, empty-reserve]
