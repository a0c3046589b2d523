minutes: 12
hints:
  - Built-in spreading comes from the default constraints of the plugin PodTopologySpread.
  - That plugin takes `args` under `pluginConfig`, as NodeResourcesFit does.
  - Put both settings from the task under `args`. In YAML, `[a, b]` is a list with two entries. How many default constraints do you want?
blanks:
  "defaultingType: List": "defaultingType: ____"
  "defaultConstraints: []": "defaultConstraints: ____"
solution:
  edit_starter:
    "      # Add an entry here.": |2-
            - name: PodTopologySpread
              args:
                defaultingType: List
                defaultConstraints: []
  why: "The list of default constraints is now empty, so a pod is spread only if it has its own constraint. Packing has a cost: one lost node can now stop four replicas."
right:
  - edit_starter:
      "      # Add an entry here.": "    plugins: {score: {disabled: [{name: PodTopologySpread}]}}"
wrong:
  - edit_solution: {MostAllocated: LeastAllocated}
    feedback: no score sends a pod to the fuller node
  - edit_starter:
      "      # Add an entry here.": "    plugins: {multiPoint: {disabled: [{name: PodTopologySpread}]}}"
    feedback: against its own `DoNotSchedule` constraint
  - edit_solution:
      "    pluginConfig:": |2-
            plugins:
              filter: {disabled: [{name: NodePorts}]}
            pluginConfig:
    feedback: turns off NodePorts
