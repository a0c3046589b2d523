apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  # A rolling update could get stuck if the learner scales up before it has finished.
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              preference:
                matchExpressions:
                  - {key: disk, operator: In, values: [nvme]}
      containers:
        - name: web
          image: registry.k8s.io/pause:3.10
          resources:
            requests: {cpu: 100m, memory: 64Mi}
