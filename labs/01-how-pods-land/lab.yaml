version: 2
title: How a pod finds a node
minutes: 35
summary: Queue, filter, score, bind, start. Read a Pending pod, and see that the scheduler decides only once.
board:
  controls: [scale, cordon, delete, reset]
  scenes:
    "": {controls: []}
    maintenance: {controls: [scale, cordon, delete], workload: web}
    right-size: {controls: []}
    three-cpus: {controls: [scale, requests], workload: render}
    after-maintenance: {controls: [cordon, delete, rollout], workload: web}
    two-pendings: {controls: [scale, delete]}
exercises: [right-size, three-cpus, after-maintenance, two-pendings]
