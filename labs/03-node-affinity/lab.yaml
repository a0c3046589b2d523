version: 2
title: Node affinity
minutes: 45
summary: Write rules with AND, OR and NOT, and learn how much a preference is worth.
board:
  controls: [node-affinity, label, scale, cordon, node-selector, reset]
  labels: [disk, generation, spot]
  scenes:
    on-ssd: {controls: [label, scale, node-affinity], workload: db}
    one-dash: {controls: []}
    boundary: {controls: [node-affinity, scale], workload: reports}
    encoder: {controls: [node-affinity, scale], workload: encoder}
    refit: {controls: [label]}
    recycled: {controls: [scale, node-affinity, node-selector], workload: metrics}
exercises: [one-dash, boundary, encoder, refit, recycled]
