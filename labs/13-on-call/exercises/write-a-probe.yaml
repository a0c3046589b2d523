hints:
  - Copy the manifest of `probe` from above. Then compare it with the pod template of `payments`.
  - "Apart from the port, three things matter to the scheduler: the nodeSelector, a toleration and the requests."
  - Copy those three into your Pod. Leave out `ports` and the labels. A probe that stays Pending also answers the team's question.
blanks:
  "{pool: edge}": "{pool: ____}"
  "{key: dedicated, value: edge,": "{key: ____, value: ____,"
  "{cpu: 250m, memory: 512Mi}": "{cpu: ____, memory: ____}"
solution:
  cell: |
    %%apply
    apiVersion: v1
    kind: Pod
    metadata:
      name: probe
    spec:
      nodeSelector: {pool: edge}
      tolerations:
        - {key: dedicated, value: edge, effect: NoSchedule}
      containers:
        - name: probe
          image: registry.k8s.io/pause:3.10
          resources:
            requests: {cpu: 250m, memory: 512Mi}
  why: The probe differs in one thing, so any difference in the message comes from that thing. The filter for host ports runs before the filter for room. So the port was hiding the lack of memory.
right:
  - cell: |
      !kubectl run probe --image=registry.k8s.io/pause:3.10 --override-type=strategic --overrides='{"spec":{"nodeSelector":{"pool":"edge"},"tolerations":[{"key":"dedicated","operator":"Exists"}],"containers":[{"name":"probe","resources":{"requests":{"cpu":"0.25","memory":"512Mi"}}}]}}'
wrong:
  - edit_solution: {"512Mi": "64Mi"}
    feedback: have different requests
  - edit_solution: {"  nodeSelector: {pool: edge}\n": ""}
    feedback: "`payments` fails the filter NodeAffinity"
  - edit_solution: {"metadata:\n": "metadata:\n  labels: {app: payments}\n"}
    feedback: would send it real traffic
