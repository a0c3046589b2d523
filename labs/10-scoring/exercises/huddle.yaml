hints:
  - '`lab.why("web")` names a plugin for which `web` has no rule.'
  - InterPodAffinity also counts the rules of pods that are already running. Which other pod is on that node?
  - '`profiler` prefers to be near `web`, and that also pulls `web` to `profiler`. Remove that rule, or give `web` a stronger one.'
solution:
  cell: |
    !kubectl patch deployment profiler -p '{"spec":{"template":{"spec":{"affinity":null}}}}'
  why: Preferred pod affinity works in both directions. The rule of `profiler` gave its node 200 points for each new `web` pod. The built-in spreading was worth only about half of that.
blanks:
  "deployment profiler": "deployment ____"
  "\"affinity\":null": "\"____\":null"
right:
  - cell: |
      !kubectl patch deployment web -p '{"spec":{"template":{"spec":{"topologySpreadConstraints":[{"topologyKey":"kubernetes.io/hostname","maxSkew":1,"whenUnsatisfiable":"ScheduleAnyway","labelSelector":{"matchLabels":{"app":"web"}}}]}}}}'
wrong:
  - cell: |
      !kubectl patch deployment web -p '{"spec":{"template":{"spec":{"affinity":{"podAntiAffinity":{"preferredDuringSchedulingIgnoredDuringExecution":[{"weight":1,"podAffinityTerm":{"topologyKey":"kubernetes.io/hostname","labelSelector":{"matchLabels":{"app":"web"}}}}]}}}}}}'
    feedback: share a node
  - cell: '!kubectl scale deployment profiler --replicas=0'
    feedback: It needs its 1
