version: 2
title: Welcome
minutes: 5
summary: The map of the course, and your progress.
