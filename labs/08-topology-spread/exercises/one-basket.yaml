hints:
  - '`kubectl describe deployment cart` shows the constraint. Which pods does it count?'
  - Try its selector with `kubectl get pods -l`.
  - 'Make the selector `app: cart`. Add `matchLabelKeys`, so that the rollout which follows ends even.'
solution:
  cell: '!kubectl patch deployment cart -p ''{"spec":{"template":{"spec":{"topologySpreadConstraints":[{"topologyKey":"topology.kubernetes.io/zone","maxSkew":1,"labelSelector":{"matchLabels":{"app":"cart"}},"matchLabelKeys":["pod-template-hash"]}]}}}}'''
  why: 'The selector still had the service''s old name, so it counted no pods, and every zone passed. Nothing warns of that: the API does not require a constraint to select its own pods.'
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
