version: 2
title: "Primer: your first pods"
minutes: 20
summary: Nodes, pods, Deployments and requests. Skip it if you know these words.
