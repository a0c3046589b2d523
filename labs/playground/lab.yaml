version: 2
title: Playground
minutes: 20
summary: A cluster with a few workloads and every control, for your own experiments.
board:
  controls: [all]
  workload: web
