apiVersion: v1
kind: Pod
metadata:
  name: filler
spec:
  nodeSelector:
    pool: large
  containers:
    - name: filler
      image: registry.k8s.io/pause:3.10
      resources:
        requests: {memory: 1486Mi}
