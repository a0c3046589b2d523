apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: tuner
spec:
  selector:
    matchLabels: {app: tuner}
  template:
    metadata:
      labels: {app: tuner}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - {key: disk, operator: NotIn, values: [hdd]}
      containers:
        - name: tuner
          image: registry.k8s.io/pause:3.10
          resources:
            requests: {cpu: 50m, memory: 32Mi}
