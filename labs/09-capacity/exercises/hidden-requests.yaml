hints:
  - Read a stored pod, with `kubectl get pods -o yaml`. Two of its three requests are not in the manifest.
  - A default fills only a gap. For the proxy, read `kubectl describe mutatingadmissionpolicy mesh`.
  - 'Request 32Mi for `logs`, and give the pod template the annotation `example.com/proxy-memory: 64Mi`.'
solution:
  edit_starter:
    "      labels: {app: gallery}\n": "      labels: {app: gallery}\n      annotations: {example.com/proxy-memory: 64Mi}\n"
    "name: logs\n": "name: logs\n          resources:\n            requests: {cpu: 10m, memory: 32Mi}\n"
  why: 832 + 32 + 64 is 928Mi. A request of your own keeps the LimitRange's default out, and injectors commonly take their sizes from an annotation on the pod.
right:
  - edit_starter:
      "name: logs\n": "name: logs\n          resources: {limits: {memory: 64Mi}}\n"
      "      containers:": "      initContainers:\n        - {name: mesh-proxy, image: 'registry.k8s.io/pause:3.10', restartPolicy: Always, resources: {requests: {memory: 64Mi}}}\n      containers:"
wrong:
  - cell: "!kubectl set resources deployment gallery -c logs --requests=memory=32Mi"
    feedback: the stored pod requests 1120Mi
  - edit_starter: {"832Mi": "512Mi"}
    feedback: requests 512Mi, and needs 832Mi
  - cell: "!kubectl delete mutatingadmissionpolicybinding mesh"
    feedback: "`mesh` has been deleted"
    lasting: true
