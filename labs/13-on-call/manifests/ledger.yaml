apiVersion: apps/v1
kind: Deployment
metadata:
  name: ledger
spec:
  replicas: 3
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  selector:
    matchLabels: {app: ledger}
  template:
    metadata:
      labels: {app: ledger}
    spec:
      nodeSelector: {disk: ssd}
      containers:
        - name: ledger
          image: registry.k8s.io/pause:3.10
          resources:
            requests: {cpu: 100m, memory: 600Mi}
