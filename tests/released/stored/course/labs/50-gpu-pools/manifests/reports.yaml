apiVersion: apps/v1
kind: Deployment
metadata:
  name: reports
spec:
  replicas: 2
  selector:
    matchLabels: {app: reports}
  template:
    metadata:
      labels: {app: reports}
    spec:
      nodeSelector: {pool: analytics}
      containers:
        - name: reports
          image: registry.k8s.io/pause:3.10
