version: 2
title: Beyond the default scheduler
minutes: 45
summary: Write a scheduler, configure and extend a second one, hold pods back, and rebalance a cluster.
board:
  controls: [scheduler, scale, cordon, delete, reset]
  workload: web
  scenes:
    packing: {workload: batch}
    lopsided: {controls: [scale, delete, cordon, reset], workload: shop}
    bench: {controls: [], group_by: pool}
    pack: {controls: [scale, delete], workload: batch}
    careful: {controls: [scale, delete]}
    outage: {controls: [scale, delete], workload: cad}
    approval: {controls: [scale, delete], workload: canary}
    stalled: {controls: [label, taint, cordon, delete], workload: shop}
    impossible: {controls: [rollout, delete, scale, pod-affinity, scheduler], workload: payments}
exercises: [pack, careful, outage, approval, stalled, impossible]
