version: 2
title: Taints and tolerations
minutes: 45
summary: Keep pods off nodes, build a dedicated GPU pool, and decide who may enter it.
board:
  controls: [taint, tolerations, node-selector, label, scale, rollout, reset]
  labels: [pool]
  scenes:
    # Taint is not first here: its preview would answer the first question.
    "": {controls: [scale, taint, rollout, reset]}
    running-web: {controls: [scale, taint, rollout], workload: web}
    gpu-pool: {controls: [taint, tolerations, scale, label]}
    wrong-effect: {controls: []}
    inference: {controls: [scale, tolerations, node-selector, node-affinity], workload: inference}
    idle-gpus: {controls: [taint, label, rollout]}
    side-door: {controls: []}
    free-gpus: {controls: [scale, tolerations, node-selector, rollout, delete], workload: trainer}
exercises: [wrong-effect, inference, idle-gpus, side-door, free-gpus]
