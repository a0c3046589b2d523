version: 2
title: Beyond the default scheduler
minutes: 45
deeper_minutes: 80
builds_on: [05-eviction, 10-scoring]
summary: Run a very small scheduler, configure a second kube-scheduler, and make a pool even again.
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
exercises: [pack, impossible, approval, stalled, careful, outage]
