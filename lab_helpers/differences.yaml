# docs/differences.md is made from this, by `python -m scripts.reference_pages`.
# tests/test_differences.py holds `settings` against the flags that the programs really get.

Nodes and pods:
  no-containers:
    backends: embedded, kind-single
    what: >-
      No container starts. A node agent replaces the kubelet. It admits or refuses a pod as a kubelet
      would, and reports the pod as running. It runs no probe, mounts no volume, and never ends a Job's pod.
    why: The scheduler reads only the API, so placement needs no container.
    line: The nodes are simulated, so no container starts. The scheduler is real.
  no-container-to-reach:
    backends: embedded, kind-single
    what: "`kubectl logs`, `exec`, `attach`, `cp` and `port-forward` fail."
    why: There is no container to reach.
    line: This node is simulated, so the pod has no container to reach. The kind backend has real ones.
  added-nodes:
    what: A node that a lab or the board adds is simulated, on kind too.
    why: kind can't add a node to a running cluster.
  own-nodes:
    what: While lab 16, 17 or 18, the practice notebook or the exam holds the cluster, its workers are removed. Scenes add simulated nodes, and the next lab gets the workers back.
    why: These scenes need other nodes than the course's. A real kubelet would also need real drivers for disks and devices.
  simulated-starts:
    what: >-
      On a simulated node, a pod stays in ContainerCreating if its claim is not bound, or its volume is out of reach or in use on another node.
      So does one whose device is not allocated. An image whose name ends in `-amd64` or `-arm64` crashes on the other architecture.
    why: A real node would not start these pods. But nothing is mounted or run, so no other such failure shows.
  node-size:
    what: A worker offers 1 CPU and 1Gi, and the control plane 2 CPUs and 2Gi, on any machine.
    why: The labs' numbers must be the same for everyone. On kind, a node's capacity is still the host's.
    settings:
      kubelet: {system-reserved: null}
  node-labels:
    backends: kind
    what: A node's labels are set through the API, and not by its kubelet.
    why: A kubelet refuses to start with a label such as `node-role.kubernetes.io/infra`.
    settings:
      kubelet: {node-labels: null}
  stand-ins:
    backends: embedded, kind-single
    what: The pods in `kube-system` do no work, but request the same as those on kind. There is no DNS and no service proxy.
    why: Every backend then leaves the same room on each node.
  add-ons:
    backends: kind
    what: >-
      kube-proxy, CoreDNS and the storage provisioner request nothing and have no readiness probe. CoreDNS and the provisioner run on the control plane.
    why: They then take no room and change no score. A firewall that breaks DNS stops no lab.
  no-storage-class:
    what: There is no default StorageClass.
    why: It would bind the claims that a lab leaves unbound on purpose.
  hidden-host:
    backends: kind-single
    what: The container that runs the control plane is not a node. The node `control-plane` is simulated.
    why: A small container engine does not have the 2 CPUs and 2Gi that this node offers.

Timings and flags:
  silent-node:
    what: A node that stops reporting counts as lost after 10 s. With over 100 nodes, that takes 5 minutes. In a twin, Stop takes effect at once.
    why: A learner should not wait a minute in each experiment. Hundreds of nodes can't report every few seconds.
    settings:
      kube-controller-manager: {node-monitor-grace-period: 50s, node-monitor-period: 5s}
    line: This cluster treats a silent node as lost after {seconds} s. A standard cluster waits 50 s.
  heartbeats:
    backends: kind
    what: A kubelet renews its lease every 2 s. It also looks for changes to its node every 2 s. With no change, it still reports every 5 minutes.
    why: A kubelet must report several times within the 10 s above.
    settings:
      kubelet: {nodeLeaseDurationSeconds: "40", nodeStatusUpdateFrequency: 10s, nodeStatusReportFrequency: null}
  lost-zone:
    what: All the nodes of a lost zone get their NoExecute taint at once.
    why: A standard cluster taints one node every 10 s. It taints none if most of a small zone is lost.
    settings:
      kube-controller-manager:
        {node-eviction-rate: "0.1", secondary-node-eviction-rate: "0.01", large-cluster-size-threshold: "50"}
    line: This cluster taints lost nodes all at once. A standard cluster taints them one by one, and may stop if most of a zone is lost.
  claims:
    what: A claim finds a new volume within a second.
    why: Otherwise, a claim that comes just before its volume could wait 15 s.
    settings:
      kube-controller-manager: {pvclaimbinder-sync-period: 15s}
  finished-pods:
    what: Only about 100 finished pods are kept.
    why: If the kubelet refuses a Deployment's pods, the number of Failed pods keeps growing.
    settings:
      kube-controller-manager: {terminated-pod-gc-threshold: "12500"}
    line: This cluster keeps about 100 finished pods. A standard cluster keeps up to 12,500.
  controller-rate:
    what: The controllers may send more requests in a second.
    why: A scene or a twin with many pods is then ready in half the time.
    settings:
      kube-controller-manager: {kube-api-qps: "20", kube-api-burst: "30"}
  scheduler-rate:
    backends: embedded
    what: The scheduler may send more requests in a second.
    why: A scene or a twin with many pods is then ready sooner.
    settings:
      kube-scheduler: {kube-api-qps: "50", kube-api-burst: "100"}
  scores:
    what: The scheduler logs each plugin's score for each node.
    why: The board and `lab.why` read the scores from that log. They never compute scores.
    settings:
      kube-scheduler: {vmodule: null}
  preemption:
    what: The scheduler deletes a preemption's victims before it takes the next pod. It picks the same victims.
    why: >-
      Lab pods stop at once. If such victims are deleted in the background, the preempting pod
      can wait for five minutes (kubernetes/kubernetes#141694).
    settings:
      kube-scheduler: {feature-gates SchedulerAsyncPreemption: "true"}
  mutating-policies:
    what: MutatingAdmissionPolicy, which is beta, is on.
    why: It does a webhook's work, in a cluster that can't reach a server on your machine.
    settings:
      kube-apiserver:
        feature-gates MutatingAdmissionPolicy: "false"
        runtime-config admissionregistration.k8s.io/v1beta1: "false"
  no-election:
    what: The scheduler and the controller manager use no leader election.
    why: There is only one of each. On a busy machine, a lost lease would restart the program.
    settings:
      kube-scheduler: {leader-elect: "true"}
      kube-controller-manager: {leader-elect: "true"}
  no-watch-cache:
    backends: embedded
    what: The API server has no watch cache.
    why: With etcd 3.4, the cache ends some watches with an error.
    settings:
      kube-apiserver: {watch-cache: "true"}
  one-user:
    backends: embedded
    what: The API server limits no client, and serves no profiles.
    why: It has one user, who would be exempt anyway.
    settings:
      kube-apiserver: {enable-priority-and-fairness: "true", profiling: "true"}
  quick-store:
    backends: embedded
    what: etcd does not wait for the disk, becomes the leader sooner, and keeps a shorter log.
    why: It starts sooner and needs less memory. A power cut can destroy the cluster, but never your progress.
    settings:
      etcd: {unsafe-no-fsync: null, heartbeat-interval: "100", election-timeout: "1000", snapshot-count: "100000"}
  smaller-heap:
    backends: embedded
    what: The API server collects its garbage when its heap has grown by 70%, and not by 100%. A `GOGC` in your environment overrides that.
    why: It holds half of the cluster's memory.
    settings:
      kube-apiserver: {GOGC: null}
  shared-cores:
    backends: embedded
    what: In the clusters of `schedlab verify` and `schedlab site`, the programs get `GOMAXPROCS`, `GOGC` and `GOMEMLIMIT`.
    why: Several clusters then share the machine, and fewer threads and garbage collections save CPU.
  private:
    backends: embedded
    what: Only the API server has a port, on loopback, and it requires a client certificate. The Service `kubernetes` has no endpoints.
    why: Other users of the machine must not reach the cluster.
    settings:
      etcd:
        listen-client-urls: null
        advertise-client-urls: null
        listen-peer-urls: null
        initial-advertise-peer-urls: null
        initial-cluster: null
      kube-apiserver:
        bind-address: 0.0.0.0
        advertise-address: null
        secure-port: null
        endpoint-reconciler-type: lease
        anonymous-auth: "true"
      kube-scheduler: {secure-port: "10259"}
      kube-controller-manager: {secure-port: "10257"}
  set-up:
    backends: embedded
    what: Folders, keys and access are set as an installer would set them, inside `SCHEDLAB_HOME`.
    why: The programs need them to start.
    settings:
      etcd: {data-dir: null}
      kube-apiserver:
        etcd-servers: null
        tls-cert-file: null
        tls-private-key-file: null
        client-ca-file: null
        authorization-mode: null
        service-account-issuer: null
        service-account-key-file: null
        service-account-signing-key-file: null
        service-cluster-ip-range: null
        allow-privileged: null
      kube-scheduler: {kubeconfig: null}
      kube-controller-manager:
        {kubeconfig: null, service-account-private-key-file: null, root-ca-file: null, flex-volume-plugin-dir: null}

Behind the scenes:
  wake-after-departure:
    what: >-
      When a pod is gone, schedlab makes the scheduler retry the pods that its anti-affinity kept out. To do
      that, it sets and clears the unused `timeAdded` of a NoSchedule taint. The scheduler still decides alone.
    why: kube-scheduler 1.34.3 does not retry those pods until its regular retry, five minutes later (kubernetes/kubernetes#134393).
    line: >-
      schedlab woke the scheduler for `{pod}`, because the pod that kept it out has gone. A standard
      1.34 cluster can leave it Pending for five more minutes.
  wake-for-neighbour:
    what: A pod may lack room, and also require another pod near it. When that other pod arrives, schedlab causes a retry in the same way.
    why: The pod could now preempt, but the scheduler does not try it again until the regular retry.
    line: >-
      schedlab woke the scheduler for `{pod}`, because the pod that it must be near has arrived. A standard
      1.34 cluster can leave it Pending for five more minutes.
  wake-for-claim:
    what: If a pod with claims could be placed, and is not tried for 3 s, schedlab sets an annotation on its claims. That causes a retry.
    why: The scheduler can miss a change to a claim, and would then wait for its regular retry.
  ask-about-devices:
    what: >-
      After a change, schedlab makes the scheduler try again each pod that got no device. It sets the unused `lastProbeTime` of the
      pod's condition, which the next attempt clears. So such a pod has more FailedScheduling events than usual.
    why: Only the scheduler evaluates device selectors. A new attempt is the only proof that the pod still has to wait.
  retry:
    what: When the API server would no longer refuse a workload's pods, schedlab sets an annotation. That makes the workload's controller try again at once.
    why: A controller waits longer after each refusal, up to about 15 minutes.
    line: >-
      schedlab made the controller of `{workload}` try again now. In a standard cluster it waits longer
      after each refusal, up to about 15 minutes.
  new-claim:
    what: When the claim of a StatefulSet's Pending pod is gone, schedlab sets an annotation. That makes the StatefulSet make a new claim at once.
    why: Its controller does not watch claims. It would notice only at the next change to the StatefulSet or to one of its pods.
    line: >-
      schedlab made `{workload}` create its missing claim now. In a standard cluster, you may have to
      delete the Pending pod too.
  recount:
    what: After a taint that moves no pod, schedlab sets an annotation. That makes a DaemonSet count its nodes again.
    why: The DaemonSet's status would keep the old count until something else about the DaemonSet changes.
    line: >-
      schedlab updated the numbers that `kubectl get daemonset` shows for `{workload}`. In a standard
      cluster, they can be out of date.
  recount-budget:
    what: If a PodDisruptionBudget's count is wrong for 3 s, schedlab sets an annotation. That makes its controller count the pods again.
    why: When a pod changes, the controller recounts only one budget that selects it. It misses a second budget, and one whose label the pod has lost.
    line: >-
      schedlab updated the numbers that `kubectl get pdb` shows for `{budget}`. In a standard cluster, they
      can be out of date when a pod loses its label, or has two budgets.
  scheduler-restart:
    backends: kind, kind-single
    what: The scheduler is restarted once, after its container starts.
    why: A scheduler that starts before the API server uses an older form for its events. Without the restart, a lab could get either form.
  removed-node:
    what: When an added node is removed, its pods are deleted at once.
    why: Kubernetes takes about a minute to delete them.
  policy-markers:
    what: After a change to admission policies, two marker policies exist for a second. They match nothing of yours.
    why: Only their effect shows that the API server has loaded the change.
  marks:
    what: Annotations that begin with `schedlab.io/` say which lab holds the cluster, and which nodes are simulated or stopped, and what a node costs.
    why: Every kernel and board then sees the same state.
  second-scheduler:
    what: "`%%scheduler` replaces `clientConnection` and `leaderElection`, and gives an extender's `urlPrefix` its real port."
    why: That scheduler runs on your machine, beside the cluster.
  trials:
    what: A check may run trials, such as a drain or a rollout. It then undoes what it did, and says so.
    why: Only a trial shows that an answer survives.
  no-ready-delay:
    what: A check sets `minReadySeconds` to 0 while it runs.
    why: The delay only makes a trial's rollout slower.
    line: The check set `minReadySeconds` of `{workload}` to 0 while it ran, to save time.
  short-pause:
    what: A check shortens a `preStop` pause, unless the exercise is about that pause.
    why: The pause only slows a trial down.
    line: The check shortened a `preStop` pause, to save time. A standard cluster waits until it ends.
  saved-work:
    what: >-
      When another lab takes the cluster, your work is saved. When you return, each pod is bound to the
      node that the scheduler had chosen for it. Objects are new, so their ages and tolerations' timers start again.
    why: Labs share one cluster, and placing the pods again would change your answer.
    line: Your work in this lab is back, with each pod where it was. Ages and timers have started again.

"%%apply, unlike kubectl apply":
  all-or-nothing:
    what: It tries every manifest in a dry run first, and applies none if one is refused. Namespaces and classes go first.
    why: A mistake then changes nothing.
  waits:
    what: It waits until admission has seen a new class or policy, and until the pods have stopped changing.
    why: It then prints the final state, and not a step on the way.
  whole-spec:
    what: >-
      The cell is the whole spec of a workload other than a Job, a budget, a policy, a DeviceClass or a ResourceSlice, and all the data of a ConfigMap.
      What kubectl or the board added is removed.
    why: The cell then shows all the rules that hold.
    line: "`%%apply` reset {fields} of `{name}`, which the cell does not set. `kubectl apply` would keep that."
  recreates:
    what: A Pod or Job whose cell has changed, or that has finished, is deleted and made again. So is a workload, a PriorityClass, StorageClass or RuntimeClass, a ResourceClaimTemplate or an unallocated ResourceClaim, if you change a field that can't be edited.
    why: An edited cell then always works.
    line: "`%%apply` deleted `{name}` and made it again. `kubectl apply` does not do that, and refuses to change an immutable field."
