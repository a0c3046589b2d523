apiVersion: apps/v1
kind: Deployment
metadata:
  name: trainer
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  selector:
    matchLabels: {app: trainer}
  template:
    metadata:
      labels: {app: trainer}
    spec:
      nodeSelector:
        pool: gpu
      tolerations:
        - {key: dedicated, operator: Equal, value: gpu, effect: NoSchedule}
      containers:
        - name: trainer
          image: registry.k8s.io/pause:3.10
          resources:
            requests: {cpu: 600m, memory: 256Mi}
            limits: {nvidia.com/gpu: 2}
