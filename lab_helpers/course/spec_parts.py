"""Writing the placement rules of a pod's spec. A pod of an `app` has that label."""

from lab_helpers.model.objects import Obj
from lab_helpers.model.selectors import PREFERRED, REQUIRED

# Fields of the spec


def selects(*labels: dict[str, str]) -> Obj:
    return {"nodeSelector": {key: value for some in labels for key, value in some.items()}}


def tolerates(*tolerations: Obj) -> Obj:
    return {"tolerations": list(tolerations)} if tolerations else {}


def with_affinity(rules: Obj) -> Obj:
    return {"affinity": rules}


def spreads(*constraints: Obj) -> Obj:
    return {"topologySpreadConstraints": list(constraints)}


# Their parts


def expression(key: str, operator: str, *values: object) -> Obj:
    listed = {"values": list(map(str, values))} if values else {}
    return {"key": key, "operator": operator, **listed}


def node_affinity(*terms: list[Obj], prefers: Obj | None = None, weight: int = 100) -> Obj:
    rule: Obj = {}
    if terms:
        rule[REQUIRED] = {"nodeSelectorTerms": [{"matchExpressions": term} for term in terms]}
    if prefers:
        rule[PREFERRED] = [{"weight": weight, "preference": {"matchExpressions": [prefers]}}]
    return {"nodeAffinity": rule}


def near(app: str, key: str, is_required: bool = True, **fields: object) -> Obj:
    return {"podAffinity": _pod_rule(app, key, is_required, fields)}


def apart(app: str, key: str, is_required: bool = True, **fields: object) -> Obj:
    return {"podAntiAffinity": _pod_rule(app, key, is_required, fields)}


def constraint(app: str, key: str, **fields: object) -> Obj:
    hard = {"maxSkew": 1, "topologyKey": key, "whenUnsatisfiable": "DoNotSchedule"}
    return hard | _pods_of(app) | fields


def _pod_rule(app: str, key: str, is_required: bool, fields: Obj) -> Obj:
    term = _pods_of(app) | {"topologyKey": key} | fields
    wish = {"weight": 100, "podAffinityTerm": term}
    return {REQUIRED: [term]} if is_required else {PREFERRED: [wish]}


def _pods_of(app: str) -> Obj:
    return {"labelSelector": {"matchLabels": {"app": app}}}
