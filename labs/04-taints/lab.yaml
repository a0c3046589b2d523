version: 2
title: Taints and tolerations
minutes: 40
deeper_minutes: 75
builds_on: [03-node-affinity]
summary: Keep pods away from nodes, and build a pool of GPU nodes for one kind of work.
board:
  controls: [taint, tolerations, node-selector, label, scale, rollout, reset]
  labels: [pool]
  scenes:
    "": {controls: [scale, taint, rollout, reset]}
    # No Taint here: its preview would answer the first question.
    running-web: {controls: [scale, rollout], workload: web}
    trainer-and-web: {controls: [tolerations, taint, scale], workload: trainer}
    retiring-node: {controls: [tolerations, taint, rollout], workload: reports}
    gpu-pool: {controls: [taint, tolerations, scale, label]}
    wrong-effect: {controls: []}
    inference: {controls: [scale, tolerations, node-selector, node-affinity], workload: inference}
    idle-gpus: {controls: [taint, label, rollout]}
    side-door: {controls: []}
    free-gpus: {controls: [scale, tolerations, node-selector, rollout, delete], workload: trainer}
exercises: [wrong-effect, idle-gpus, inference, side-door, free-gpus]
