version: 2
title: On call
minutes: 45
summary: Get from a page to its cause with kubectl alone, on a cluster too big to look at.
board:
  controls: [tolerations, cordon, taint, label, scale]
  scenes:
    fleet: {controls: [cordon, taint, label, tolerations, scale], group_by: pool, workload: checkout}
    one-ssd: {controls: [label, delete]}
    three-failures: {controls: [delete]}
    not-a-word: {controls: [delete, rollout, scale], workload: exports}
    write-a-probe: {controls: [delete], workload: payments}
    one-change: {controls: [cordon, taint], workload: reports}
    overwritten: {controls: [label], workload: ledger}
    handover: {controls: [tolerations, node-selector, rollout, scale, delete], workload: search}
    drill: {controls: []}  # on call, there is only kubectl
exercises: [not-a-word, write-a-probe, one-change, overwritten, handover]
