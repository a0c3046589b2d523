hints:
  - Run `lab.why("search")`. Compare the points that worker-a1 loses on free room with its lead in NodeAffinity.
  - The NVMe node gets 200 points, and the SSD node gets 90% of that. The NVMe weight cannot be above 100.
  - Lower the weight of SSD, until the NVMe node's lead is well above 40 points.
solution:
  edit_starter: {'weight: 90': 'weight: 50'}
  why: The three kinds of node now get 200, 100 and 0 points. Each step is 100 points, which is more than the lead from free room.
blanks:
  "weight: 50": "weight: ____"
right:
  - edit_starter: {'weight: 100': 'weight: 3', 'weight: 90': 'weight: 2'}
wrong:
  - edit_starter: {'values: [ssd]': 'values: [nvme]'}
    feedback: takes an idle node
  - edit_starter: {'weight: 90': 'weight: 1'}
    then: ['!kubectl scale deployment batch --replicas=0']
    feedback: not yours to change
  - edit_starter: {'weight: 90': 'weight: 100'}
    feedback: does not take the NVMe node
