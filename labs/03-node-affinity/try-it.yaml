and-or:
  scene: running-tuner
  steps:
    - ask: Which nodes pass `generation Lt 5`? Does worker-c2, which has no generation?
      do:
        - open: Node affinity
          rule: 1
          set: {Workload: tuner, Key: generation, Operator: Lt, Values: "5"}
          press: Apply
      see: "`tuner` runs on worker-a2, worker-b1 and worker-c1. A node without the label fails `Lt`."
      expect:
        tuner: 3 Running, one on each of worker-a2, worker-b1, worker-c1
    - ask: You add `disk In [ssd, nvme]` to the same term. Which nodes get a pod now?
      do:
        - open: Node affinity
          rule: 1
          set: {Workload: tuner, "+ AND": click, Key 2: disk, Operator 2: In, Values 2: "ssd, nvme"}
          press: Apply
      see: worker-a2 loses its pod, because it has an HDD. A new requirement can only remove nodes.
      expect:
        tuner: 2 Running, one on each of worker-b1, worker-c1
    - ask: You add a second term, `spot Exists`. Can `tuner` now run on an HDD?
      do:
        - open: Node affinity
          rule: new
          set: {Workload: tuner, Key: spot, Operator: Exists}
          press: Apply
      see: Yes. Both spot nodes get a pod, and worker-b2 has an HDD. A second term can only add nodes.
      expect:
        tuner: 4 Running, one on each of worker-b1, worker-b2, worker-c1, worker-c2

weights:
  scene: prefers-nvme
  steps:
    - ask: You lower the weight from 100 to 1. Do the new pods still go to worker-c1?
      do:
        - {open: Node affinity, rule: 1, set: {Workload: web, Weight: 1}, press: Apply}
      see: >-
        Yes. A rollout replaces both pods, and the new ones are on worker-c1 too. The node with the highest sum of weights gets
        200 points, however small that sum is. Click a `web` pod to see its NodeAffinity score.
      expect:
        web by node: 2 on worker-c1
      holds: preference_gives_200_points
    - ask: You make the rule required, and ask for 12 pods. worker-c1 has room for nine. What happens to the other three?
      do:
        - {open: Node affinity, rule: 1, set: {Workload: web, Rule: required}, press: Apply}
        - {open: Scale, set: {Workload: web, Replicas: 12}, press: Scale}
      see: They stay Pending, although five workers are almost empty. A required rule allows no second choice.
      expect:
        web by node: 9 on worker-c1; 3 Pending
    - ask: You make the rule preferred again. Do any pods still wait?
      do:
        - {open: Node affinity, rule: 1, set: {Workload: web, Rule: preferred, Weight: 100}, press: Apply}
      see: No. After the rollout, all 12 pods run, and some of them are on other nodes.
      expect:
        web: 12 Running on the workers
