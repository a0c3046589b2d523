version: 2
title: On call
minutes: 45
deeper_minutes: 65
builds_on: [04-taints, 09-capacity]
summary: Find out why a pod is Pending on a large cluster, using only kubectl.
board:
  controls: [tolerations, cordon, taint, label, scale]
  scenes:
    fleet: {controls: [cordon, taint, label, tolerations, scale], group_by: pool, workload: checkout}
    one-ssd: {controls: [label, delete]}
    one-failure: {controls: [delete]}
    three-failures: {controls: [delete]}
    not-a-word: {controls: [delete, rollout, scale], workload: exports}
    write-a-probe: {controls: [delete], workload: payments}
    one-change: {controls: [cordon, taint], workload: reports}
    overwritten: {controls: [label], workload: ledger}
    handover: {controls: [tolerations, node-selector, rollout, scale, delete], workload: search}
    drill: {controls: []}  # on call, there is only kubectl
exercises: [write-a-probe, not-a-word, one-change, overwritten, handover]
