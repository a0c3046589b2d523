version: 2
title: Anti-affinity deadlocks
minutes: 45
deeper_minutes: 60
builds_on: [05-eviction, 06-pod-affinity]
summary: Learn when a rule that keeps pods apart stops a rollout, and what each cure costs.
board:
  controls: [rollout, pod-affinity, scale, label, drain, delete, reset]
  labels: [pool]
  workload: checkout
  scenes:
    stuck-rollout: {controls: [rollout, pod-affinity, scale, label]}
    during-a-release: {controls: [rollout, label, pod-affinity, scale]}
    impatient: {controls: [label, scale, pod-affinity]}
    # No drain: its preview would answer the question.
    with-budget: {controls: [label, cordon, scale]}
    leftovers: {controls: [scale, delete]}
    payments: {controls: [rollout, pod-affinity, node-selector], workload: payments}
    node-upgrade: {controls: [drain, label]}
    cold-start: {controls: [pod-affinity, scale], workload: storefront}
    missing-replica: {controls: [scale, rollout, label, delete]}
exercises: [stuck-rollout, payments, node-upgrade, cold-start, missing-replica]
