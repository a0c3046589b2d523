minutes: 15
hints:
  - '`kubectl describe deployment cart` shows the constraint. Which pods does it count?'
  - Try its selector with `kubectl get pods -l KEY=VALUE`, and compare it with `kubectl get pods --show-labels`.
  - Make the selector match the pods of `cart`. That change starts a rollout, so you also need the cure from the first exercise.
solution:
  cell: '!kubectl patch deployment cart -p ''{"spec":{"template":{"spec":{"topologySpreadConstraints":[{"topologyKey":"topology.kubernetes.io/zone","maxSkew":1,"labelSelector":{"matchLabels":{"app":"cart"}},"matchLabelKeys":["pod-template-hash"]}]}}}}'''
  why: The selector still had the service's old name. So it counted no pods, and every zone passed. Kubernetes gives no warning when a constraint does not select its own pods.
blanks:
  "{\"app\":\"cart\"}": "{\"app\":\"____\"}"
  "[\"pod-template-hash\"]": "[\"____\"]"
right:
  - cell: '!kubectl get deployment cart -o yaml | sed ''s/app: basket/app: cart/'' | kubectl replace --force -f -'
    then:
      - '!kubectl patch deployment cart -p ''{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'''
      - lab.where("cart")
      - '!kubectl scale deployment cart --replicas=0'
      - lab.where("cart")
      - '!kubectl scale deployment cart --replicas=3'
wrong:
  - cell: '!kubectl rollout restart deployment cart'
    feedback: does not select its own pods
  - edit_solution:
      '"maxSkew":1': '"maxSkew":3'
    feedback: Its `maxSkew` is 3
  - cell: '!kubectl cordon worker-a1 worker-a2'
    feedback: have been cordoned
  - edit_solution:
      ',"matchLabelKeys":["pod-template-hash"]': ''
    feedback: The rule counts the old pods
