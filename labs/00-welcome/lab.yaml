version: 2
title: Welcome
minutes: 3
summary: The course's map, and your progress.
