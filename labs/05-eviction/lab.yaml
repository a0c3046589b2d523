version: 2
title: NoExecute, eviction and node failure
minutes: 40
deeper_minutes: 60
builds_on: [04-taints]
summary: See how pods leave a tainted or failed node, and empty a node safely.
board:
  controls: [taint, tolerations, power, drain, cordon, scale, reset]
  scenes:
    # The scenes of questions have no Taint or Stop: their previews would give the answers.
    "": {controls: [scale, reset]}
    tenants: {controls: []}
    two-services: {controls: []}
    tolerant-crawler: {controls: [scale], workload: crawler}
    busy-shop: {controls: [scale, rollout], workload: shop}
    tight-checkout: {controls: [drain, cordon, scale], workload: checkout}
    half-drained: {controls: [drain]}
    notice: {controls: [taint, tolerations], workload: sessions}
    vanishing-pod: {controls: []}
    fail-over: {controls: [power, tolerations], workload: gateway}
    drainable: {controls: [drain, cordon, scale, rollout], workload: ledger}
    morning-after: {controls: [drain, taint, cordon, label, power]}
exercises: [notice, drainable, vanishing-pod, fail-over, morning-after]
