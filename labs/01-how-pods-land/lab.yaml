version: 2
title: How a pod finds a node
minutes: 45
deeper_minutes: 30
builds_on: [00-your-first-pods]
summary: Follow the scheduler's steps, and find out why a pod is Pending.
board:
  controls: [scale, cordon, delete, reset]
  scenes:
    "": {controls: []}
    maintenance: {controls: [scale, cordon, delete], workload: web}
    one-pod: {controls: []}
    right-size: {controls: []}
    three-cpus: {controls: [scale, requests], workload: render}
    after-maintenance: {controls: [cordon, delete, rollout], workload: web}
    two-pendings: {controls: [scale, delete]}
exercises: [right-size, after-maintenance, three-cpus, two-pendings]
