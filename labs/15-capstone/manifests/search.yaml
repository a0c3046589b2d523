apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
spec:
  replicas: 0
  selector:
    matchLabels: {app: search}
  template:
    metadata:
      labels: {app: search}
    spec:
      nodeSelector:
        pool: fast
      tolerations:
        - {key: dedicated, value: fast, effect: NoSchedule}
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels: {app: search}
          matchLabelKeys: [pod-template-hash]
      containers:
        - name: search
          image: registry.k8s.io/pause:3.10
          resources:
            requests: {cpu: 200m, memory: 128Mi}
