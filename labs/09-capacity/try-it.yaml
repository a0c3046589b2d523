make-room:
  scene: waiting-api
  steps:
    - ask: Does a request of exactly 174Mi fit?
      do:
        - {open: Requests, set: {Workload: api, Memory request: 174Mi}, press: Apply}
      see: Yes. `api` runs, and the memory bar of its node is full.
      expect: {api: 1 Running on the workers}
    - ask: The six workers have 1044Mi for `api` in all. Do seven pods of 100Mi fit?
      do:
        - {open: Requests, set: {Workload: api, Memory request: 100Mi}, press: Apply}
        - {open: Scale, set: {Workload: api, Replicas: 7}, press: Scale}
      see: No. Six pods run, and one waits. Each worker has 74Mi left, and a pod cannot be split between nodes.
      expect:
        api: "6 Running on the workers; 1 Pending (nodes ruled out: 1 by a taint, 6 by lack of room)"
        api across node: 1/1/1/1/1/1 by node; 1 Pending
    - ask: Does the waiting pod start by itself if `cache` requests less?
      do:
        - {open: Requests, set: {Workload: cache, Memory request: 200Mi}, press: Apply}
      see: Yes. A rollout replaces the `cache` pods with smaller ones, and several of those may share a node. All seven `api` pods run, with no new node.
      expect: {api: 7 Running on the workers, cache: 6 Running on the workers}
