version: 2
title: Pod affinity and anti-affinity
minutes: 45
deeper_minutes: 60
builds_on: [03-node-affinity]
summary: Place pods near other pods or away from them, and choose what "near" means.
board:
  controls: [pod-affinity, scale, label, delete, cordon, reset]
  labels: [rack]
  scenes:
    "": {group_by: rack, workload: store}
    one-cache: {controls: [pod-affinity, scale, cordon, delete], workload: web}
    six-replicas: {controls: [pod-affinity, label, scale], group_by: rack, workload: store}
    beside-the-cache: {controls: [cordon, delete, rollout], workload: web}
    unlabelled-node: {controls: [scale, label, pod-affinity], group_by: rack, workload: store}
    noisy-neighbour: {controls: []}
    guarded-db: {controls: [pod-affinity, scale], workload: db}
    platform-cache: {controls: [pod-affinity, scale], workload: web}
    three-vms: {controls: [], group_by: hypervisor}
    overflow: {controls: [pod-affinity, scale], workload: thumbs}
    follow-the-cache: {controls: [pod-affinity, scale], workload: api}
    new-racks: {controls: [label, delete], group_by: rack}
    no-rules: {controls: [scale, pod-affinity, rollout, delete], workload: mailer}
exercises: [three-vms, overflow, follow-the-cache, new-racks, no-rules]
