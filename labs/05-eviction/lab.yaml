version: 2
title: NoExecute, eviction and node failure
minutes: 45
summary: Take pods off a node, on purpose or by accident, and decide how long each may stay.
board:
  controls: [taint, tolerations, power, drain, cordon, scale, reset]
  scenes:
    # No controls in these two: the previews of taint and power would answer the questions.
    tenants: {controls: []}
    two-services: {controls: []}
    tolerant-crawler: {controls: [scale, taint, tolerations], workload: crawler}
    busy-shop: {controls: [scale, taint, rollout], workload: shop}
    tight-checkout: {controls: [drain, cordon, scale], workload: checkout}
    notice: {controls: [taint, tolerations], workload: sessions}
    vanishing-pod: {controls: []}
    fail-over: {controls: [power, tolerations], workload: gateway}
    drainable: {controls: [drain, cordon, scale, rollout], workload: ledger}
    morning-after: {controls: [drain, taint, cordon, label, power]}
exercises: [notice, vanishing-pod, fail-over, drainable, morning-after]
