"""Hypothesis strategies for pod specs that the API accepts, with all that a form might lose."""

from hypothesis import strategies as st

from lab_helpers.model.objects import HOSTNAME, ZONE
from lab_helpers.model.selectors import PREFERRED, REQUIRED
from tests.builders import IMAGE

KEYS = st.sampled_from(["app", "disk", "example.com/rack", "in", "y"])
DOMAINS = st.sampled_from([HOSTNAME, ZONE, "example.com/rack"])
VALUES = st.sampled_from(["", "ssd", "y", "08", "1e3", "null", "a.b-c"])
# The API does not check the values of a preferred node affinity.
ODD_VALUES = VALUES | st.sampled_from(["a,b", " a", "a b", 'it\'s "so"', "{}", "\\", "é"])
WEIGHTS = st.integers(1, 100)


def record(required=None, **optional):
    fixed = {k: st.just(v) if isinstance(v, str) else v for k, v in (required or {}).items()}
    return st.fixed_dictionaries(fixed, optional=optional)


def some(strategy, **options):
    return st.lists(strategy, min_size=1, max_size=3, **options)


def one_of(*texts):
    return st.sampled_from(texts)


def expressions(values):
    listed = record({"key": KEYS, "operator": one_of("In", "NotIn"), "values": some(values)})
    return listed | record({"key": KEYS, "operator": one_of("Exists", "DoesNotExist")})


def node_terms(values):
    compared = record({"key": KEYS, "operator": one_of("Gt", "Lt"), "values": st.just(["5"])})
    named = record({"key": "metadata.name", "operator": "NotIn", "values": st.just(["worker-a1"])})
    return record(matchExpressions=some(expressions(values) | compared), matchFields=some(named))


def hard_and_soft(hard, soft):
    return record(**{REQUIRED: hard, PREFERRED: some(soft)})


LABELS = st.dictionaries(KEYS, VALUES, min_size=1, max_size=3)
SELECTORS = record(matchLabels=LABELS, matchExpressions=some(expressions(VALUES)))
LABEL_KEYS = some(one_of("pod-template-hash", "version"), unique=True)
SCOPE = {"namespaces": some(one_of("default", "other")), "namespaceSelector": SELECTORS}
POD_TERMS = record({"topologyKey": DOMAINS}, **SCOPE) | record(
    {"topologyKey": DOMAINS, "labelSelector": SELECTORS},
    matchLabelKeys=LABEL_KEYS,
    mismatchLabelKeys=st.just(["tenant"]),
    **SCOPE,
)
POD_AFFINITY = hard_and_soft(
    some(POD_TERMS), record({"weight": WEIGHTS, "podAffinityTerm": POD_TERMS})
)
NODE_AFFINITY = hard_and_soft(
    record({"nodeSelectorTerms": some(node_terms(VALUES))}),
    record({"weight": WEIGHTS, "preference": node_terms(ODD_VALUES)}),
)

EFFECTS = one_of("NoSchedule", "PreferNoSchedule", "NoExecute")
TOLERATIONS = st.one_of(
    record({"operator": "Exists"}, key=KEYS, effect=EFFECTS),
    record({"key": KEYS}, operator=st.just("Equal"), value=VALUES.filter(bool), effect=EFFECTS),
    record({"key": KEYS, "effect": "NoExecute", "tolerationSeconds": st.integers(-1, 300)}),
)

POLICY = one_of("Honor", "Ignore")
SPREAD = {"maxSkew": st.integers(1, 5), "topologyKey": DOMAINS}
POLICIES = {"nodeAffinityPolicy": POLICY, "nodeTaintsPolicy": POLICY}
CONSTRAINTS = record(
    SPREAD | {"whenUnsatisfiable": "ScheduleAnyway"}, labelSelector=SELECTORS, **POLICIES
) | record(
    SPREAD | {"whenUnsatisfiable": "DoNotSchedule", "labelSelector": SELECTORS},
    minDomains=st.integers(1, 3),
    matchLabelKeys=LABEL_KEYS,
    **POLICIES,
)


def containers(name):
    small = record(cpu=one_of("100m", "0.25"), memory=one_of("64Mi", "1e6", "1000k"))
    large = record(cpu=one_of("1", "1500m"), **{"ephemeral-storage": st.just("1Gi")})
    return record({"name": name, "image": IMAGE}, resources=record(requests=small, limits=large))


POD_SPECS = record(
    {
        "containers": st.tuples(containers("main"), containers("logs")).map(list),
        "schedulerName": one_of("default-scheduler", "tiny"),
    },
    nodeSelector=LABELS,
    affinity=record(
        nodeAffinity=NODE_AFFINITY, podAffinity=POD_AFFINITY, podAntiAffinity=POD_AFFINITY
    ),
    tolerations=some(TOLERATIONS),
    topologySpreadConstraints=some(
        CONSTRAINTS, unique_by=lambda c: (c["topologyKey"], c["whenUnsatisfiable"])
    ),
    priorityClassName=one_of("system-node-critical", "no-such-class"),
)
LIMITS = record(
    {"maxSurge": st.sampled_from([1, "10%"])}, maxUnavailable=st.sampled_from([0, "0%"])
)
STRATEGIES = record({"type": "Recreate"}) | record({"type": "RollingUpdate"}, rollingUpdate=LIMITS)
