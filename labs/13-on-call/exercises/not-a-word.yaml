hints:
  - With no event, no scheduler has tried the pod. Which fields keep the default scheduler from trying?
  - There are two. Nothing here opens the gate, and no `batch-scheduler` runs.
  - Delete `schedulerName` and `schedulingGates`, and keep the nodeSelector.
solution:
  edit_starter:
    "      schedulerName: batch-scheduler\n": ""
    "      schedulingGates:\n        - name: example.com/budget-approval\n": ""
  why: Both fields hand the pod to a program that the other cluster had and this one lacks. The API server accepts them without asking whether it exists.
right:
  - cell: |
      !kubectl patch deployment exports -p '{"spec":{"template":{"spec":{"schedulerName":"default-scheduler","schedulingGates":null}}}}'
wrong:
  - edit_starter: {"      schedulerName: batch-scheduler\n": ""}
    feedback: has a scheduling gate
  - edit_starter: {"      schedulingGates:\n        - name: example.com/budget-approval\n": ""}
    feedback: none of that name runs here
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
    feedback: let no later replica in
