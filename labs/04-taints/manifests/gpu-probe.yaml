apiVersion: v1
kind: Pod
metadata:
  name: probe
spec:
  containers:
    - name: probe
      image: registry.k8s.io/pause:3.10
      resources:
        requests: {cpu: 100m, memory: 64Mi}
        limits: {nvidia.com/gpu: 1}
