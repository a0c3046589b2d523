"""A node rule is judged on every node that could exist."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lab_helpers.course.checks.not_yet import NotYet
from lab_helpers.course.checks.places import Nodes, refused_inside, require_preferred, taken_outside
from lab_helpers.model.objects import CONTROL_PLANE, HOSTNAME, ZONE
from lab_helpers.model.selectors import PREFERRED
from tests.builders import node, node_affinity, workload
from tests.course.checks.offline import LINUX, WORKERS, stored

LABELS = {
    "disk": ["ssd", "hdd", "ssd", "hdd", "nvme", None],
    "generation": ["5", "3", "4", "10", "4", None],
}
TWO_ZONES = Nodes("two zones", "zone in (zone-a, zone-b)")
SSD = Nodes("SSDs", "disk=ssd")
RECENT = Nodes("recent", "generation>4")


def ruled(*terms, **spec):
    return stored(workload("web", affinity=node_affinity(*terms), **spec), **LABELS)


@pytest.mark.parametrize(
    ("place", "terms", "stranger"),
    [
        (TWO_ZONES, [[(ZONE, "NotIn", "zone-c")]], "A new node in zone-d"),
        (TWO_ZONES, [[(ZONE, "NotIn", "zone-c", "zone-d")]], "A new node in zone-e"),
        (SSD, [[("disk", "Exists"), ("disk", "NotIn", "hdd", "nvme")]], "with `disk=other`"),
        (SSD, [[("disk", "In", "ssd")], [("disk", "DoesNotExist")]], "with no `disk` label"),
        (SSD, [[("disk", "In", "ssd")], [(HOSTNAME, "In", "gone")]], "named gone with `disk=hdd`"),
        (RECENT, [[("generation", "NotIn", "3", "4")]], "with `generation=2`"),
        (RECENT, [[("generation", "Gt", "4")], [("generation", "Lt", "3")]], "`generation=2`"),
    ],
)
def test_a_rule_that_reaches_too_far_is_shown_a_node(place, terms, stranger):
    assert stranger in taken_outside(ruled(*terms), place)


@pytest.mark.parametrize(
    ("place", "term", "member"),
    [
        (SSD, [(HOSTNAME, "In", "worker-a1", "worker-b1")], "A new node with `disk=ssd`"),
        (SSD, [("disk", "In", "ssd"), (ZONE, "NotIn", "zone-c")], "in zone-c with `disk=ssd`"),
        (RECENT, [("generation", "In", "5", "10")], "with `generation=6`"),
    ],
)
def test_a_rule_that_is_too_narrow_is_shown_a_node(place, term, member):
    assert member in refused_inside(ruled(term), place)


@pytest.mark.parametrize(
    "harmless",
    [("kubernetes.io/os", "In", "linux"), (CONTROL_PLANE, "DoesNotExist"), (ZONE, "Exists")],
)
def test_what_every_worker_is_narrows_nothing(harmless):
    work = ruled([("disk", "In", "ssd"), harmless])
    assert (taken_outside(work, SSD), refused_inside(work, SSD)) == (None, None)


def test_a_new_node_has_the_taints_of_its_kind():
    pool = Nodes("a pool", "disk=ssd", taints=["dedicated=fast:NoSchedule"])
    rule, toleration = [("disk", "In", "ssd")], {"key": "dedicated", "value": "fast"}
    assert "tainted `dedicated=fast:NoSchedule`" in refused_inside(ruled(rule), pool)
    assert refused_inside(ruled(rule, tolerations=[toleration]), pool) is None


DISKS, NUMBERS = ["ssd", "hdd", "nvme", "tape"], [str(number) for number in range(1, 12)]
REQUIREMENTS = st.one_of(
    st.builds(
        lambda operator, values: ("disk", operator, *values),
        st.sampled_from(["In", "NotIn"]),
        st.lists(st.sampled_from(DISKS), min_size=1, max_size=3),
    ),
    st.tuples(
        st.just("generation"), st.sampled_from(["Gt", "Lt", "NotIn"]), st.sampled_from(NUMBERS)
    ),
    st.tuples(st.sampled_from(["disk", "generation"]), st.sampled_from(["Exists", "DoesNotExist"])),
)


@given(st.lists(st.lists(REQUIREMENTS, min_size=1, max_size=3), min_size=1, max_size=3))
def test_the_few_generated_nodes_decide_as_all_would(terms):
    place, work = Nodes("fast", "disk=nvme", "disk=ssd, generation>4"), ruled(*terms)
    values = product([*DISKS, "paper", None], [*map(str, range(15)), "v6", None])
    pairs = (zip(LABELS, pair, strict=True) for pair in values)
    every = [node("new", LINUX | {key: value for key, value in p if value}) for p in pairs]
    assert bool(taken_outside(work, place)) == any(work.allows(n) and n not in place for n in every)
    assert bool(refused_inside(work, place)) == any(
        n in place and not work.allows(n) for n in every
    )


@pytest.mark.parametrize(
    ("liked", "complaint"),
    [
        (("disk", "In", "ssd"), None),
        (("disk", "In", "hdd"), "It has to favour SSDs"),
        ((HOSTNAME, "In", "worker-a1", "worker-b1"), "only by their names"),
    ],
)
def test_a_preference_has_to_be_for_the_label(liked, complaint):
    key, operator, *values = liked
    term = {"matchExpressions": [{"key": key, "operator": operator, "values": values}]}
    affinity = {"nodeAffinity": {PREFERRED: [{"weight": 1, "preference": term}]}}
    work = stored(workload("web", affinity=affinity), **LABELS)
    if complaint:
        with pytest.raises(NotYet, match=complaint):
            require_preferred(work, SSD, WORKERS)
    else:
        require_preferred(work, SSD, WORKERS)
