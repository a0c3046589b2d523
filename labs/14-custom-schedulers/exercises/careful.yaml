minutes: 20
hints:
  - Remove the unsuitable nodes from `nodes` before you choose one. `pod.spec.node_selector` is a dict, or `None`.
  - "For two dicts, `wanted.items() <= labels.items()` tests that `labels` has every pair of `wanted`."
  - If no node is left, `choose` must return `None`. `min` fails on an empty list, unless you give it a `default`.
blanks:
  "not n.spec.unschedulable and wanted <= n.metadata.labels.items()": "not ____ and wanted <= ____"
  "default=None": "default=____"
solution:
  edit_starter:
    "    # Filter the nodes here.": |2-
          wanted = (pod.spec.node_selector or {}).items()
          nodes = [n for n in nodes if not n.spec.unschedulable and wanted <= n.metadata.labels.items()]
    "key=taken.count)": "key=taken.count, default=None)"
  why: "`tiny` now filters first and then chooses, as kube-scheduler does. A complete scheduler would also say why a pod waits, and try it again when the cluster changes."
right:
  - cell: |
      %%program tiny
      import random, time
      from kubernetes import client, config
      config.load_kube_config()
      api = client.CoreV1Api()
      while True:
          for pod in api.list_pod_for_all_namespaces(field_selector="spec.schedulerName=tiny,spec.nodeName=").items:
              pairs = [f"{key}={value}" for key, value in (pod.spec.node_selector or {}).items()]
              selector = ",".join([*pairs, "!node-role.kubernetes.io/control-plane"])
              if nodes := api.list_node(label_selector=selector, field_selector="spec.unschedulable=false").items:
                  target = client.V1ObjectReference(kind="Node", name=random.choice(nodes).metadata.name)
                  body = client.V1Binding(metadata=client.V1ObjectMeta(name=pod.metadata.name), target=target)
                  api.create_namespaced_pod_binding(pod.metadata.name, "default", body, _preload_content=False)
          time.sleep(0.5)
wrong:
  - edit_solution: {"not n.spec.unschedulable and ": ""}
    feedback: only matching worker is cordoned
  - edit_solution: {", default=None": ""}
    feedback: crashed, with `ValueError
  - edit_solution: {"wanted <= n.metadata.labels.items()": "all(n.metadata.labels.get(k, '') == v for k, v in wanted)"}
    feedback: treats a missing label
  - edit_solution: {"wanted <= n.metadata.labels.items()": "all(k in n.metadata.labels and v in n.metadata.labels[k] for k, v in wanted)"}
    feedback: each with the same value
  - edit_solution: {"wanted <= n.metadata.labels.items()": "set(list(wanted)[-1:]) <= n.metadata.labels.items()"}
    feedback: matches only part of its nodeSelector
