hints:
  - The pods have no event, so no scheduler has tried them. Which fields stop the default scheduler from trying?
  - There are two such fields. Each one waits for a program that does not run in this cluster.
  - Nothing here removes the gate, and no `batch-scheduler` runs. The pods need the default scheduler and no gate. Keep the nodeSelector.
blanks:
  "      nodeSelector: {pool: batch}\n": "      # Two fields are deleted here: scheduler____ and scheduling____\n      nodeSelector: {pool: ____}\n"
solution:
  edit_starter:
    "      schedulerName: batch-scheduler\n": ""
    "      schedulingGates:\n        - name: example.com/budget-approval\n": ""
  why: Both fields wait for a program that the other cluster had, and this cluster does not have. The API server does not check whether that program exists.
right:
  - cell: |
      !kubectl patch deployment exports -p '{"spec":{"template":{"spec":{"schedulerName":"default-scheduler","schedulingGates":null}}}}'
wrong:
  - edit_starter: {"      schedulerName: batch-scheduler\n": ""}
    feedback: has a scheduling gate
  - edit_starter: {"      schedulingGates:\n        - name: example.com/budget-approval\n": ""}
    feedback: no scheduler of that name runs here
  - edit_solution: {"      nodeSelector: {pool: batch}\n": ""}
    feedback: outside the batch pool
  - edit_solution:
      "      containers:": |2-
              affinity:
                podAntiAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - topologyKey: kubernetes.io/hostname
                      labelSelector: {matchLabels: {app: exports}}
                      matchLabelKeys: [pod-template-hash]
              containers:
    feedback: refuse any more replicas
