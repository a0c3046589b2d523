version: 2
title: Playground
minutes: 20
summary: A cluster with a few workloads and every control, for experiments of your own.
board:
  controls: [all]
  workload: web
