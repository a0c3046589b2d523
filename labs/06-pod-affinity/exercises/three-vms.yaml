hints:
  - 'The three pods are on three nodes, so they follow the rule. Look at the board: what do those three nodes share?'
  - '`topologyKey` can be any node label. Nodes with the same value count as one place.'
  - Only one line must change. `kubectl get nodes --show-labels` shows the labels that the term could use.
solution:
  edit_starter:
    'topologyKey: kubernetes.io/hostname': 'topologyKey: hypervisor'
  why: The key should name what can fail together. Kubernetes sees each VM as a separate node. Only your own label tells it about the physical host.
blanks:
  "topologyKey: hypervisor": "topologyKey: ____"
right:
  - edit_starter:
      'topologyKey: kubernetes.io/hostname': 'topologyKey: topology.kubernetes.io/zone'
  - cell: |
      !kubectl patch deployment quorum -p '{"spec":{"template":{"spec":{"topologySpreadConstraints":[{"labelSelector":{"matchLabels":{"app":"quorum"}},"topologyKey":"hypervisor","maxSkew":1,"whenUnsatisfiable":"DoNotSchedule"}]}}}}'
wrong:
  - cell: |
      !kubectl patch deployment quorum -p '{"spec":{"template":{"spec":{"affinity":{"podAntiAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":null,"preferredDuringSchedulingIgnoredDuringExecution":[{"weight":100,"podAffinityTerm":{"labelSelector":{"matchLabels":{"app":"quorum"}},"topologyKey":"hypervisor"}}]}}}}}}'
    feedback: A preference is only a score
  - edit_starter:
      ? |2
              affinity:
      : |2
              affinity:
                nodeAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    nodeSelectorTerms:
                      - matchExpressions:
                          - {key: kubernetes.io/hostname, operator: In, values: [worker-a1, worker-b1, worker-c1]}
    feedback: free to use
  - cell: '!kubectl rollout restart deployment quorum'
    feedback: the next may land on worker-a2, in hv1
  - cell: '!kubectl label node worker-a2 hypervisor=hv5 --overwrite'
    feedback: "`hypervisor=hv5` in place of"
  - edit_starter:
      'topologyKey: kubernetes.io/hostname': "topologyKey: hypervisor\n              matchLabelKeys: [pod-template-hash]"
    feedback: a pod looks only at its own revision
  - cell: |
      !kubectl patch deployment quorum -p '{"spec":{"template":{"spec":{"topologySpreadConstraints":[{"labelSelector":{"matchLabels":{"app":"quorum"}},"topologyKey":"hypervisor","maxSkew":1,"whenUnsatisfiable":"DoNotSchedule","nodeTaintsPolicy":"Honor"}]}}}}'
    feedback: leaves closed nodes out of the count
  - edit_starter:
      'topologyKey: kubernetes.io/hostname': 'topologyKey: hypervisor'
      'labels: {app: quorum}': 'labels: {app: quorum, version: v1}'
      '          matchLabels: {app: quorum}': '          matchLabels: {app: quorum, version: v1}'
    feedback: which the next release will change
