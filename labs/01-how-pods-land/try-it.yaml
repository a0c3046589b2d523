close-and-fill:
  scene: maintenance
  steps:
    - ask: Does a cordon remove the pods that are on a node?
      do:
        - {open: Cordon, set: {Node or zone: worker-a1}, press: Cordon}
      see: No. worker-a1 is marked as cordoned, but its pod keeps running.
      expect:
        web by node: 1 on worker-a1, 1 on worker-a2, 1 on worker-b1, 1 on worker-b2
        result: cordoned
    - ask: You delete a pod on a cordoned node. Where does the new pod go?
      do:
        - {open: Delete pod, set: {Pod: {pod_of: web, node: worker-a1}}, press: Delete pod}
      see: It goes to one of the three open workers. worker-a1 now has no `web` pod.
      expect:
        web across node: 2/1/1/0/0/0 by node
      holds: web_left_worker_a1
    - ask: Three workers are open, each with 900m for `web`. How many of 14 pods will run?
      do:
        - {open: Scale, set: {Workload: web, Replicas: 14}, press: Scale}
      see: Twelve run, four on each open worker. The last 100m on each is too small for a pod. Click a waiting pod to see why.
      expect:
        web by node: 4 on worker-a2, 4 on worker-b1, 4 on worker-b2; 2 Pending
