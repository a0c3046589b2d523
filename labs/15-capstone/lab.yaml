version: 2
title: Capstone
minutes: 45
summary: Design a service's placement from its requirements, and see it through six trials.
board:
  controls: [rollout, drain, power, scale, delete, reset]
  labels: [pool, disk]
  scenes:
    lone-queue: {controls: []}  # the preview of `power` would answer the prediction
    guarded-shop: {workload: shop}
    log-agent: {controls: [taint, delete, rollout], workload: log-agent}
    quorum-store: {controls: [delete, drain, power], workload: store}
    api-placement: {controls: [rollout, scale, delete], workload: api}
    all-green: {controls: [label, taint, rollout, delete, power], workload: api}
    launch: {workload: api}
exercises: [log-agent, quorum-store, api-placement, all-green, launch]
