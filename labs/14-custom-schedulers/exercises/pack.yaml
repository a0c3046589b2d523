hints:
  - Built-in spreading comes from the default constraints of the PodTopologySpread plugin.
  - That plugin takes `args` under `pluginConfig`, as NodeResourcesFit does. Its `defaultingType` is `System`, and can be `List`.
  - 'Add an entry with `name: PodTopologySpread` and `args: {defaultingType: List, defaultConstraints: []}`.'
solution:
  edit_starter:
    "      # Add an entry here.": |2-
            - name: PodTopologySpread
              args:
                defaultingType: List
                defaultConstraints: []
  why: With an empty list of defaults, a pod is spread only if it asks to be. The price is that one lost node now takes four replicas with it.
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
