version: 2
title: Room to land
minutes: 45
deeper_minutes: 60
builds_on: [02-labels]
summary: Calculate how much room a node has, and how much a pod really requests.
board:
  controls: [requests, scale, rollout, delete, reset]
  workload: api
  scenes:
    house-rules: {workload: feed}
    quota: {workload: reports}
    full-node: {workload: exporter}
    tiny-pods: {controls: [scale, requests, delete, reset], workload: exporter}
    local-disk: {controls: [scale, node-selector, delete, reset], workload: backup}
    full-pool: {controls: [rollout, requests, scale, delete, reset], workload: checkout}
    only-a-limit: {workload: thumbnails}
    three-programs: {controls: [rollout, requests, delete], workload: search}
    release-day: {controls: [taint, delete, rollout], workload: checkout}
    hidden-requests: {workload: gallery}
    database-down: {controls: [scale, requests, node-selector, label, delete], workload: db}
exercises: [only-a-limit, hidden-requests, three-programs, release-day, database-down]
