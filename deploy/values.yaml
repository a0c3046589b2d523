# Values for the Zero to JupyterHub chart: a pod for each learner, with an embedded cluster in it.
# Add your own for logging in and for HTTPS. docs/hub.md has the steps and the sizing rule.
singleuser:
  image:
    name: schedlab # where you pushed the image of deploy/Dockerfile
    tag: "0.2.0"
  cmd: [schedlab, singleuser]
  nodeSelector:
    kubernetes.io/arch: amd64
  extraEnv:
    SCHEDLAB_IDLE_MINUTES: "30"
  memory:
    guarantee: 1G
    limit: 2G
  # No limit: a cluster starts in a burst, and then wants little.
  cpu:
    guarantee: 0.25
  storage:
    capacity: 2Gi
  allowPrivilegeEscalation: false
  # The chart would do this with a privileged init container. Its network policy keeps learners
  # from the metadata server too, but only if your cluster enforces network policies.
  cloudMetadata:
    blockWithIptables: false
  networkPolicy:
    enabled: true
    egressAllowRules:
      cloudMetadataServer: false
