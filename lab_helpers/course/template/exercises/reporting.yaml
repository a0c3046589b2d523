hints:
  - '`lab.why("reports")` goes through the nodes.'
  - The pool's nodes have a taint, and the pods need a toleration for it.
solution:
  edit_starter:
    "      containers:": |2-
            tolerations:
              - {key: dedicated, value: analytics, effect: NoSchedule}
            containers:
  why: The toleration lets the pods into the pool, and the selector keeps them there.
blanks: {"key: dedicated, value: analytics": "key: ____, value: ____"}
right:
  - edit_solution: {"value: analytics": "operator: Exists"}
wrong:
  - edit_starter: {"pool: analytics": "kubernetes.io/os: linux"}
    feedback: outside the analytics pool
  - cell: "!kubectl taint nodes -l pool=analytics dedicated-"
    feedback: lost the taint
