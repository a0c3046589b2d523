hints:
  - A score cannot promise "never", whatever its weight. Which step of scheduling can?
  - A filter can. One field of the spread constraint says whether it is a score or a filter.
solution:
  edit_starter: {ScheduleAnyway: DoNotSchedule}
  why: The constraint is now a filter, and filters run before scores. The preference for NVMe still chooses, but only among the nodes that pass.
blanks:
  "DoNotSchedule": "____"
right:
  - edit_starter:
      '        nodeAffinity:': |2-
                podAntiAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - topologyKey: kubernetes.io/hostname
                      labelSelector:
                        matchLabels: {app: checkout}
                      matchLabelKeys: [pod-template-hash]
                nodeAffinity:
wrong:
  - edit_starter: {'values: [nvme]': 'values: [nvme, ssd]'}
    feedback: other scores can outweigh it
  - edit_solution: {'matchLabelKeys: [pod-template-hash]': 'nodeTaintsPolicy: Ignore'}
    feedback: The rule counts the old pods
  - edit_solution: {'maxSkew: 1': "maxSkew: 1\n          nodeTaintsPolicy: Honor"}
    feedback: With worker-b1 cordoned or down
mutants:
  without nodeAffinity preferred 1: sound  # the task asks for no preference
