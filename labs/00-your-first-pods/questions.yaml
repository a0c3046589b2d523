pods-deleted:
  ask: "`kubectl delete pods -l app=web` deletes both pods. What happens next?"
  answer: c
  options:
    a:
      says: "`web` stays without any pods."
      why: The Deployment still exists, and it still asks for two pods. To remove them, delete the Deployment.
    c:
      says: Two pods with new names start.
      why: The Deployment asks for two pods, so Kubernetes makes new ones from the template.
    b:
      says: The same two pods start again.
      why: A deleted pod never comes back. The Deployment gets new pods, and each has a new name.
