# `lab.reveal` raises unless the function in experiments.py finds the stated answer.
running-pods:
  scene: running
  ask: Both nodes that run `reports` get a NoSchedule taint. What becomes of its pods?
  answer: b
  myth: {claim: A NoSchedule taint moves pods away., predicts: a}
  options:
    a: {says: They are replaced., why: Only NoExecute acts on a pod that has a node.}
    b: {says: They stay., why: "NoSchedule is read when a pod is placed, and never again."}
