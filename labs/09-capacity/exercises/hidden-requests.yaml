hints:
  - Read a stored pod, with `kubectl get pods -o yaml`. Two of its three memory requests are not in the manifest.
  - The LimitRange's default is only for a container that has no request. So give `logs` a request of its own.
  - The annotation `example.com/proxy-memory` sets the proxy's request. It must be on the pod, so put it in the template's `metadata`.
solution:
  edit_starter:
    "      labels: {app: gallery}\n": "      labels: {app: gallery}\n      annotations: {example.com/proxy-memory: 64Mi}\n"
    "name: logs\n": "name: logs\n          resources:\n            requests: {cpu: 10m, memory: 32Mi}\n"
  why: The pod now requests 832 + 32 + 64 = 928Mi. `logs` has its own request, so it does not get the default. Many tools that add a sidecar read its size from an annotation on the pod.
blanks:
  "example.com/proxy-memory: 64Mi": "____: ____"
  "memory: 32Mi": "memory: ____"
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
