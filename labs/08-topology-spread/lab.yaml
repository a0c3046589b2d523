version: 2
title: Topology spread
minutes: 45
deeper_minutes: 55
builds_on: [04-taints, 06-pod-affinity]
summary: Keep replicas even across zones and nodes, and learn what the scheduler counts and when.
board:
  controls: [spread, scale, cordon, rollout, delete, reset]
  workload: web
  scenes:
    two-one-none: {controls: [scale, cordon, spread, rollout, delete, reset]}
    one-in-each-zone: {controls: [cordon, scale, spread]}
    two-open-zones: {workload: api}
    uneven-zones: {workload: proxy}
    every-rollout: {controls: [rollout, spread, scale, delete]}
    catalog: {controls: [scale, spread, delete], workload: catalog}
    zone-maintenance: {controls: [spread, drain, rollout, delete], workload: orders}
    edge-pool: {controls: [label, delete], workload: gateway}
    one-basket: {controls: [rollout, spread, scale, delete], workload: cart}
exercises: [every-rollout, catalog, zone-maintenance, edge-pool, one-basket]
