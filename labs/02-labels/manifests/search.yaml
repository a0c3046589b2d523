apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
spec:
  replicas: 3
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  selector:
    matchLabels: {app: search}
  template:
    metadata:
      labels: {app: search}
    spec:
      nodeSelector:
        example.com/disk: ssd
      containers:
        - name: search
          image: registry.k8s.io/pause:3.10
          resources:
            requests: {cpu: 600m, memory: 256Mi}
