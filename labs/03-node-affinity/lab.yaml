version: 2
title: Node affinity
minutes: 40
deeper_minutes: 60
builds_on: [02-labels]
summary: Write rules with AND, OR and NOT, and learn how strong a preference is.
board:
  controls: [node-affinity, label, scale, cordon, node-selector, reset]
  labels: [disk, generation, spot]
  scenes:
    running-tuner: {controls: [node-affinity, label], workload: tuner}
    prefers-nvme: {controls: [node-affinity, scale], workload: web}
    on-ssd: {controls: [label, scale, node-affinity], workload: db}
    one-dash: {controls: []}
    boundary: {controls: [node-affinity, scale], workload: reports}
    encoder: {controls: [node-affinity, scale], workload: encoder}
    refit: {controls: [label]}
    recycled: {controls: [scale, node-affinity, node-selector], workload: metrics}
exercises: [one-dash, boundary, encoder, refit, recycled]
