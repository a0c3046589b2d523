apiVersion: v1
kind: Pod
metadata:
  name: probe
  ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: none, controller: true}
spec:
  hostNetwork: true
  priorityClassName: system-node-critical
  containers:
    - name: probe
      image: registry.k8s.io/pause:3.10
      resources:
        requests: {cpu: 100m, memory: 64Mi}
