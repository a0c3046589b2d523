version: 2
title: Your own cluster
minutes: 20
summary: Lint, audit and preview changes on a sample cluster, and then on yours.
