minutes: 15
hints:
  - There are two problems. NodeResourcesFit finds no node that offers the resource. Also, the scheduler calls the extender for pods that need no licence.
  - An extender with `managedResources` is called only for pods that request one of those resources.
  - Each entry of `managedResources` has a `name`. It can also have `ignoredByScheduler`, which tells NodeResourcesFit not to check that resource.
blanks:
  "name: example.com/licence": "name: ____"
  "ignoredByScheduler: true": "ignoredByScheduler: ____"
solution:
  edit_starter:
    "    nodeCacheCapable: true": |2-
          nodeCacheCapable: true
          managedResources:
            - name: example.com/licence
              ignoredByScheduler: true
  why: The request shows which pods need the extender. `ignoredByScheduler` stops NodeResourcesFit from looking for licences on the nodes. Other pods cause no call, so a failed extender cannot stop them.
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
