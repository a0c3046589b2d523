version: 2
title: Capstone
minutes: 45
deeper_minutes: 100
builds_on: [07-deadlocks, 08-topology-spread, 09-capacity]
summary: Design a service's placement from its requirements, and test it against failures.
board:
  controls: [rollout, drain, power, scale, delete, reset]
  labels: [pool, disk]
  scenes:
    lone-queue: {controls: []}  # the preview of `power` would answer the prediction
    new-search: {controls: [scale], workload: search}
    even-search: {controls: [drain, spread, rollout], workload: search}
    guarded-shop: {workload: shop}
    stuck-shop: {controls: [drain, node-selector], workload: shop}
    log-agent: {controls: [taint, delete, rollout], workload: log-agent}
    quorum-store: {controls: [delete, drain, power], workload: store}
    api-placement: {controls: [rollout, scale, delete], workload: api}
    all-green: {controls: [label, taint, rollout, delete, power], workload: api}
    launch: {workload: api}
exercises: [api-placement, quorum-store, log-agent, all-green, launch]
