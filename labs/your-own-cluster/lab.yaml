version: 2
title: Your own cluster
minutes: 20
summary: Find problems and test changes on a sample cluster, and then on your own.
