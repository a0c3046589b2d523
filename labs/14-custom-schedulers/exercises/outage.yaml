hints:
  - Two things go wrong. NodeResourcesFit finds no node that offers the resource, and the extender is asked about every pod.
  - An extender with `managedResources` is called only for pods that request one of them. Each entry has a `name`, and may have `ignoredByScheduler`.
  - 'Give the extender `managedResources: [{name: example.com/licence, ignoredByScheduler: true}]`.'
solution:
  edit_starter:
    "    nodeCacheCapable: true": |2-
          nodeCacheCapable: true
          managedResources:
            - name: example.com/licence
              ignoredByScheduler: true
  why: The request marks the pods that need the extender, and `ignoredByScheduler` leaves the counting to it. Other pods never cause a call, so they can't be hurt by one.
right:
  - edit_starter:
      "    nodeCacheCapable: true": "    managedResources: [{name: example.com/licence}]"
      "  - schedulerName: licensed": |2-
          - schedulerName: licensed
            pluginConfig:
              - name: NodeResourcesFit
                args: {ignoredResources: [example.com/licence]}
wrong:
  - edit_solution: {"    filterVerb: filter": "    filterVerb: filter\n    ignorable: true"}
    feedback: with the extender down, a `cad` pod landed on a node with no licence
  - edit_starter:
      "  - schedulerName: licensed": |2-
          - schedulerName: licensed
            pluginConfig:
              - name: NodeResourcesFit
                args: {ignoredResources: [example.com/licence]}
    feedback: a pod that needs no licence had to wait too
  - edit_starter:
      "extenders:": |2-
            plugins:
              multiPoint: {disabled: [{name: NodeResourcesFit}]}
        extenders:
      "filterVerb: filter": "filterVerb: filter\n    managedResources: [{name: example.com/licence}]"
    feedback: turns off NodeResourcesFit
  - edit_solution:
      "extenders:": |2-
            pluginConfig:
              - {name: NodeResourcesFit, args: {ignoredResourceGroups: [example.com]}}
        extenders:
    feedback: which no node offers
