fewest-pods:
  scene: one-and-three
  ask: worker-a1 runs one pod that requests 700m. worker-b1 runs three pods that request 100m each. `probe` fits on both, and has no preferences. Where does it go?
  answer: b
  options:
    a:
      says: To the node with fewer pods.
      why: The plugins for room add up requests. They do not prefer a node for having fewer pods.
    c:
      says: To either node, by chance.
      why: Both nodes pass the filters, but their scores differ. Chance decides only between equal totals.
    b:
      says: To the node with more free CPU.
      why: With `probe` and the system pod, worker-a1 would be 90% requested, and worker-b1 only 50%.

plugin-weights:
  scene: tainted-nvme
  ask: "`index` prefers NVMe, with weight 50. The NVMe node has a `PreferNoSchedule` taint. The nodes are equally full, but `index` goes to the other node every time. How many points does each plugin add for its favourite node?"
  answer: c
  myth:
    claim: All score plugins weigh the same.
    predicts: a
  options:
    b:
      says: NodeAffinity 50, TaintToleration 100
      why: Your weight does not go straight into the total. NodeAffinity first scales it, so that the best node has 100.
    c:
      says: NodeAffinity 200, TaintToleration 300
      why: Both plugins rate their favourite node 100. The scheduler then counts NodeAffinity twice, and TaintToleration three times.
    a:
      says: NodeAffinity 100, TaintToleration 100
      why: That would be a tie, and `index` would sometimes get NVMe. The scheduler multiplies each rating by the plugin's own weight.

big-weights:
  scene: busy-nvme
  ask: The NVMe node is 80% requested, and the SSD node 10%. `bold` gives NVMe the weight 100, and SSD 80. `modest` gives NVMe 10, and SSD 2. Which pods get the NVMe node?
  answer: b
  myth:
    claim: Larger weights make a stronger preference.
    predicts: a
  options:
    b:
      says: Only `modest`
      why: Free room gives the SSD node a lead of about 70. For `bold`, the NVMe lead is only 200 − 160 = 40. For `modest`, it is 200 − 40 = 160.
    a:
      says: Only `bold`
      why: Its weights are larger, but normalising keeps only their ratio. For `bold`, SSD is 80% as good as NVMe. For `modest`, it is 20% as good.
    c:
      says: Both pods
      why: Both pods like NVMe best, but that is only one plugin. Its lead must be larger than the SSD node's lead for free room.
    d:
      says: Neither pod
      why: Free room is worth about 70 points here. A preference can be worth up to 200, which is enough to win.

soft-spread:
  scene: busy-ssd
  ask: "`checkout` has two replicas, and spreads them with `ScheduleAnyway`. It also prefers NVMe, with weight 1. worker-a1 (NVMe) is 10% requested, and worker-b1 is 60% requested. Where do the replicas land?"
  answer: b
  myth:
    claim: A preference with weight 1 can cancel a soft spread rule.
    predicts: b
  options:
    a:
      says: One on each node
      why: For the second pod, spreading does give worker-b1 200 points. But a single preference gives worker-a1 200 too, even with weight 1.
    c:
      says: Both on worker-b1
      why: The first pod has no other replica to avoid. So the preference and free room both send it to worker-a1.
    b:
      says: Both on worker-a1
      why: For the second pod, spreading gives 200 to worker-b1, and the preference gives 200 to worker-a1. So free room decides.

no-rules:
  scene: half-full
  ask: worker-a1 is 50% requested, and worker-b1 10%. `web` has two replicas of 100m. Even after it gets one of them, worker-b1 is the emptier node. Where do they land?
  answer: b
  myth:
    claim: By default, nothing keeps replicas apart.
    predicts: a
  options:
    b:
      says: One on each node
      why: The first pod takes worker-b1. For the second, free room gives worker-b1 a lead of about 30. But PodTopologySpread gives worker-a1 a lead of about 70.
    a:
      says: Both on worker-b1
      why: Two unrelated pods would do that. But the scheduler spreads the pods of a Deployment, even if you write no rule.

cached-image:
  scene: warm-node
  ask: gpu-1 has the images of two new pods, but it is 40% requested. gpu-2 has neither image, and is 10% requested. The image of `llm` is 9 GB, and the image of `gateway` is 100 MB. Which pods go to gpu-1?
  answer: b
  myth:
    claim: A pod can go to a busier node, just because its image is already there.
    predicts: b
  options:
    c:
      says: Neither pod
      why: Each kubelet reports images and their sizes in its node's status. The scheduler reads that list, and a large image is worth many points.
    b:
      says: Only `llm`
      why: The large image gives gpu-1 almost 100 points, which is more than the 30 that it loses on room. The small image gives it none.
    a:
      says: Both pods
      why: ImageLocality does not normalise, so its best node does not always get 100. A small image gets no points.
