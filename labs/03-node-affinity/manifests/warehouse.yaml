apiVersion: apps/v1
kind: Deployment
metadata:
  name: warehouse
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  selector:
    matchLabels: {app: warehouse}
  template:
    metadata:
      labels: {app: warehouse}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - {key: disk, operator: In, values: [nvme]}
                  - {key: generation, operator: Gt, values: ["5"]}
                  - {key: burn-in, operator: DoesNotExist}
      containers:
        - name: warehouse
          image: registry.k8s.io/pause:3.10
          resources:
            requests: {cpu: 600m, memory: 256Mi}
