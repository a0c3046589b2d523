version: 2
title: Labels, nodeSelector and nodeName
minutes: 40
deeper_minutes: 45
builds_on: [01-how-pods-land]
summary: Send pods to the right machines with labels, and learn what nodeName does.
board:
  controls: [label, node-selector, cordon, scale, reset]
  labels: [disk]
  scenes:
    running-db: {workload: db, controls: [label, scale, cordon, rollout]}
    upper-case: {controls: []}
    ledger: {controls: [node-selector, scale], workload: ledger}
    rival-labels: {controls: [label], labels: [disk, disktype, storage, example.com/disk]}
    debug-pod: {controls: [delete]}
    after-upgrade: {controls: [label, node-selector, scale], workload: invoices}
exercises: [upper-case, ledger, rival-labels, debug-pod, after-upgrade]
