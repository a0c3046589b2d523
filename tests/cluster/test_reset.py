"""On the embedded backend."""

import random
import threading
import time
from contextlib import closing

import pytest
import yaml

from lab_helpers.cluster import lifecycle
from lab_helpers.cluster.reset import objects
from lab_helpers.cluster.reset.as_made import AsMade
from lab_helpers.cluster.supervisor import processes
from lab_helpers.course.session import Session
from lab_helpers.kube.errors import ApiError
from lab_helpers.kube.policies import refusal_of
from lab_helpers.kube.waiting import poll
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.objects import condition_of, is_terminating, name_of, uid_of
from lab_helpers.reporting import hearing
from tests.builders import pod
from tests.cluster.messes import BLOCKADES, MESSES, block, kubectl, make, outline


def assert_fresh_again(cluster, fresh):
    cluster.reset()
    # The API server takes a moment to stop listing a kind, and a Service's address.
    poll(lambda: "example.com" not in kubectl(cluster, "api-versions").stdout, "discovery")
    assert outline(cluster) == fresh
    cluster.kube.create(pod("fresh"))
    cluster.reset()


@pytest.mark.soak
def test_each_mess_alone(cluster):
    fresh = outline(cluster)
    for name, steps in MESSES.items():
        assert make(cluster, steps) == [], name
        assert name == "no account" or outline_differs(cluster, fresh), name
        assert_fresh_again(cluster, fresh)


def outline_differs(cluster, fresh):
    try:
        return outline(cluster) != fresh
    except AssertionError:  # kubectl can't even list it
        return True


def clears_random_messes(cluster, seed):
    fresh = outline(cluster)
    # Each run of three seeds deals out all the messes.
    deck = random.Random(seed // 3).sample(sorted(MESSES), len(MESSES))
    for name in deck[seed % 3 :: 3]:
        make(cluster, MESSES[name])
    cluster.add_node("extra")
    cluster.stop_node("extra")
    block(cluster, sorted(BLOCKADES)[seed % len(BLOCKADES)])
    poll(lambda: bool(refusal_of(cluster.kube, pod("probe"))), "the blockade")
    assert_fresh_again(cluster, fresh)


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(3, 60))]
)
def test_random_messes(cluster, seed):
    clears_random_messes(cluster, seed)


@pytest.mark.parametrize("blockade", BLOCKADES)
def test_a_lab_is_reset_past_a_blockade(cluster, tiny, blockade):
    session = Session(cluster, tiny)
    session.open()
    session.start("ssd")
    block(cluster, blockade)
    poll(lambda: bool(refusal_of(cluster.kube, pod("probe"))), "the blockade")
    with hearing() as told:
        assert not session.reset().get("Pod", "web")
    assert (session.scene, told) == ("", [])


def states_in_a_reset(cluster, name):
    """Each state of a namespace, from now until a reset has removed it."""
    states, gone = [], threading.Event()

    def hear(event, old, new):
        if (seen := new or old) and name_of(seen) == name:
            states.append(seen)
            if not new:
                gone.set()

    with closing(WatchCache(cluster.kube, ["Namespace"], hear)) as cache:
        poll(lambda: cache.connected, "the watch")
        cluster.reset()
        assert gone.wait(60)
    return states


def test_kubernetes_gets_no_chance_to_empty_a_namespace_that_a_scene_may_make_again(cluster):
    make(cluster, MESSES["a namespace"])
    ending = list(filter(is_terminating, states_in_a_reset(cluster, "team")))
    assert ending and not any(state["spec"].get("finalizers") for state in ending)


def test_kubernetes_finishes_emptying_a_namespace_that_the_learner_deleted(cluster):
    make(cluster, [*MESSES["a namespace"], "delete namespace team --wait=false"])
    last = states_in_a_reset(cluster, "team")[-1]
    assert (condition_of(last, "NamespaceContentRemaining") or {}).get("status") == "False"


def test_no_node_is_left_on_the_brink_of_being_lost(cluster):
    with processes.held(cluster.home, "node-agent"):  # or it would be the one to renew them
        kubectl(cluster, "delete leases --all -n kube-node-lease")
        cluster.reset()
        assert len(cluster.kube.list("Lease", "kube-node-lease")) == 7


def test_a_kubeconfig_that_leads_elsewhere_is_not_followed_and_not_lost(cluster, tiny):
    session = Session(cluster, tiny)
    session.open()
    config = yaml.safe_load(cluster.kubeconfig.read_text())
    config["clusters"].append({"name": "work", "cluster": {"server": "https://work.invalid"}})
    config["contexts"].append({"name": "work", "context": {"cluster": "work"}})
    cluster.kubeconfig.write_text(yaml.safe_dump(config | {"current-context": "work"}))
    assert lifecycle.up(cluster.home).kube.get("Node", "worker-a1")
    with hearing() as told:
        session.reset()
    (kept,) = cluster.home.path.glob("kubeconfig-*")
    assert "work.invalid" in kept.read_text() and str(kept) in told[1]
    assert kubectl(cluster, "get node worker-a1").returncode == 0


@pytest.mark.cluster
def test_a_cluster_that_cannot_be_reset_is_replaced_with_a_word(home, tiny, monkeypatch):
    """Embedded can't lock its admin out, so the refusal is ours. tests/kind has a real one."""

    def refuse(*_):
        monkeypatch.undo()
        raise ApiError(403, b"no way")

    session = Session(lifecycle.up(home, "embedded"), tiny)
    session.open()
    old = uid_of(session.cluster.kube.get("Namespace", "default"))
    monkeypatch.setattr(objects.ObjectReset, "run", refuse)
    with hearing() as told:
        assert session.start("ssd").get("Pod", "web")
    assert uid_of(session.cluster.kube.get("Namespace", "default")) != old
    assert told == [
        "The old cluster was removed, with all that was in it, "
        "because it could not be reset (no way)."
    ]
    assert (session.scene, home.holder_file.read_text()) == ("ssd", tiny.id)


@pytest.mark.cluster
def test_a_cluster_from_a_release_that_kept_no_record_is_reset_too(home):
    cluster = lifecycle.up(home, "embedded")
    fresh, made = outline(cluster), AsMade.load(home, cluster.kube).objects
    for file in (home.cluster_dir / "as-made.json", home.own_kubeconfig):
        file.unlink()
    ready = int(home.record_file.stat().st_mtime)
    poll(lambda: time.time() >= ready + 1, "the next second")  # ages are in whole seconds
    for name in ("workloads", "accounts", "roles", "a custom kind", "another context"):
        make(cluster, MESSES[name])
    assert_fresh_again(lifecycle.up(home), fresh)
    assert AsMade.load(home, cluster.kube).objects == made
