version: 1
title: "Gpu pools"
minutes: 10
summary: Say in one sentence what a learner can do afterwards.
exercises: [reporting]
board:
  controls: [taint, scale]
