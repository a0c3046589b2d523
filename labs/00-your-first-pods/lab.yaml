version: 2
title: "Primer: your first pods"
minutes: 20
summary: Run your first pods, and learn the words that every lab uses. Skip it if you know Deployments and requests.
board:
  controls: []
  scenes:
    running-web: {controls: [scale, requests], workload: web}
    busy-shop: {controls: [scale, requests], workload: shop}
exercises: [busy-shop]
