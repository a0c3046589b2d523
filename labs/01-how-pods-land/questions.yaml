candidates:
  ask: The pod `hello` has no rules of its own, and all seven nodes have room. Which nodes does the scheduler compare?
  answer: b
  options:
    c:
      says: Just the first that fits.
      why: The scheduler first collects the nodes that fit, and then compares them. It can stop collecting early only in a cluster of over 100 nodes.
    a:
      says: All seven of the nodes.
      why: All seven have room, but `control-plane` has a rule of its own. Its taint keeps ordinary pods away.
    b:
      says: Just the six workers.
      why: The node `control-plane` has a taint. A taint is a mark on a node that keeps ordinary pods away. So six nodes were left to compare.

ties:
  ask: The next cell deletes `hello` and creates it again, several times. Nothing else changes. Where does it land?
  answer: b
  myth:
    claim: The pod's name decides a tie, so the same pod gets the same node.
    predicts: a
  options:
    b:
      says: On several different nodes.
      why: In a tie, the scheduler picks one of the best nodes at random. So a pod may be in the right place only by luck.
    a:
      says: On the same node each time.
      why: The names of the pod and the nodes play no part. The scheduler makes a new random choice each time.

idle-nodes:
  ask: Together, the six workers have more than 5 free CPUs. `report` requests 1.5 CPUs. What happens to its pod?
  answer: c
  myth:
    claim: A pod can wait for CPU while every worker is idle.
    predicts: c
  options:
    a:
      says: It runs, with all its CPU.
      why: A pod runs on one node, so it cannot use the CPUs of several nodes. The scheduler tests each node separately.
    c:
      says: It waits, with no node.
      why: A pod must fit on one node. No worker has 1.5 CPUs, so the filters leave no node.
    b:
      says: It runs, with less CPU.
      why: The scheduler never gives a pod only a part of its request. The whole request must fit on the node.

pending-with-a-node:
  ask: "`mailer` requests little CPU and memory, but its ConfigMap does not exist. What state does it reach?"
  answer: b
  myth:
    claim: Pending means that the scheduler found no node.
    predicts: a
  options:
    a:
      says: Pending, without a node.
      why: The scheduler does not check that a ConfigMap exists. It finds a node with room, and then its work is done.
    c:
      says: Failed, with an error.
      why: The kubelet does not give up. It keeps trying, because somebody may still create the ConfigMap.
    b:
      says: Pending, on a node.
      why: The scheduler found a node. But the kubelet cannot start the container without the ConfigMap, so the pod stays Pending.

larger-node:
  ask: An empty node with 4 CPUs joins the cluster. When does the waiting `report` start there?
  answer: a
  options:
    a:
      says: After a few seconds at most.
      why: The scheduler remembers the pods that it could not place. When a change may help one of them, it tries that pod again.
    d:
      says: After about five minutes.
      why: The scheduler does try a waiting pod again after about five minutes. But a new node makes it try much sooner.
    b:
      says: After you restart the scheduler.
      why: The scheduler watches the nodes all the time. It sees a new node without a restart.
    c:
      says: After you replace the pod.
      why: The pod did not fail, so it needs no replacement. It stayed in the queue, and the scheduler tried it again.

nodes-return:
  scene: maintenance
  ask: You uncordon zone-c, so there are two open and empty nodes. Where do the four `web` pods run afterwards?
  answer: b
  myth:
    claim: The scheduler never moves a pod, even when a better node is empty.
    predicts: b
  options:
    a:
      says: In zone-a, zone-b and zone-c.
      why: The scheduler does not move pods to make the zones even. A pod gets its node once, and keeps it until the pod is deleted.
    b:
      says: In zone-a and zone-b only.
      why: The scheduler places only pods that have no node. It decides once for each pod, and never changes that decision.

describe-scores:
  scene: one-pod
  ask: What does `kubectl describe pod` tell you about the scheduler's choice?
  answer: b
  myth:
    claim: "`kubectl describe` shows how the nodes were scored."
    predicts: a
  options:
    a:
      says: The chosen node, and the scores.
      why: The scores are not stored in any object. The scheduler writes them only to its log, and only if detailed logging is on.
    b:
      says: The chosen node, but no scores.
      why: The scheduler writes one event, with no reasons. `lab.why` reads the scores from the scheduler's log. This cluster has detailed logging on, which is unusual.
    c:
      says: No message from the scheduler.
      why: Look at the events at the end. The event from `default-scheduler` names the node.
