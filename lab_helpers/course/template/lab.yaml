version: 2
title: "New lab"
minutes: 15
summary: Say in one sentence what a learner can do afterwards.
exercises: [reporting]
board:
  controls: [taint, scale]
