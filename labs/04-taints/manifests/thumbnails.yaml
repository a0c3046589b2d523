apiVersion: apps/v1
kind: Deployment
metadata:
  name: thumbnails
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  selector:
    matchLabels: {app: thumbnails}
  template:
    metadata:
      labels: {app: thumbnails}
    spec:
      nodeSelector:
        disk: ssd
      tolerations:
        - operator: Exists
      containers:
        - name: thumbnails
          image: registry.k8s.io/pause:3.10
          resources:
            requests: {cpu: 500m, memory: 128Mi}
