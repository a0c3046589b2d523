version: 2
title: Why the preference lost
minutes: 45
deeper_minutes: 45
builds_on: [04-taints, 06-pod-affinity, 09-capacity]
summary: Read the scheduler's real scores, calculate which soft rule will win, and decide when a rule must be hard.
board:
  controls: [node-affinity, spread, pod-affinity, scale, rollout, taint, reset]
  labels: [disk, pool]
  workload: checkout
  scenes:
    half-full: {workload: web}
    warm-node: {group_by: pool}
    close-call: {controls: [node-affinity, scale, cordon, delete], workload: search}
    both-replicas: {controls: [rollout, node-affinity, spread, pod-affinity, scale]}
    thumbnails: {controls: [scale, node-affinity, spread, pod-affinity, cordon], workload: thumbnails}
    second-best: {controls: [delete, scale, cordon, label, taint], workload: ledger}
    huddle: {controls: [rollout, scale, delete, node-affinity, pod-affinity, spread], workload: web}
exercises: [close-call, both-replicas, thumbnails, second-best, huddle]
