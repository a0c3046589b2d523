change-a-deployment:
  scene: running-web
  steps:
    - ask: How do you get more pods?
      do:
        - {open: Scale, set: {Workload: web, Replicas: 4}, press: Scale}
      see: Two more pods start. The control shows its command, `kubectl scale`.
      expect:
        web: 4 Running on the workers
    - ask: What happens when the pod template changes?
      do:
        - {open: Requests, set: {Workload: web, CPU request: 200m}, press: Apply}
      see: New pods, marked `r2`, replace the old ones, a few at a time. This is called a *rollout*.
      expect:
        web: 4 Running on the workers
      holds: all_request_200m
