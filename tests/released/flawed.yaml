apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  nodeSelector: {disk: tape}
  containers: [{name: web, image: registry.k8s.io/pause:3.10}]
