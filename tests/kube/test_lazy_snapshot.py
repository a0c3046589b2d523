"""On the embedded backend."""

import random

import pytest

from lab_helpers.cluster import lifecycle
from lab_helpers.kube.list_memory import ListMemory
from lab_helpers.kube.waiting import poll
from lab_helpers.kube.watch_cache import WatchCache
from lab_helpers.model.objects import name_of
from lab_helpers.model.resources import SCHEDULING_KINDS
from tests.builders import pod


def connected_cache(cluster):
    cache = WatchCache.shared(cluster.kube)
    poll(lambda: cache.connected, "the watches")
    return cache


def named(kind, name):
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": name}}


def test_a_kind_that_is_read_later_is_as_it_was_at_first(cluster):
    cache = connected_cache(cluster)
    first = cache.confirmed()
    cluster.kube.create(pod("later"))
    assert cache.confirmed().get("Pod", "later")
    assert first.get("Pod", "later") is None
    assert len(first.nodes) == 7 and first.of_kind("DaemonSet")


def test_a_list_is_recalled_only_if_every_write_since_went_to_another_kind():
    memory = ListMemory()
    memory.keep("Pod", 10, [{"name": "a"}])
    for version, kind in ((11, "Event"), (13, "Lease"), (14, "Pod")):
        memory.note_write(kind, version)
    assert memory.recall("Node", 11) is None
    memory.recall("Pod", 11)[0]["name"] = "changed by a reader"
    assert memory.recall("Pod", 11) == [{"name": "a"}]
    assert memory.recall("Pod", 10) is None
    assert memory.recall("Pod", 13) is None  # a watch has yet to bring 12
    memory.note_write("Node", 12)
    assert memory.recall("Pod", 13) == [{"name": "a"}]
    assert memory.recall("Pod", 14) is None


def test_what_is_confirmed_straight_after_a_write_is_what_the_server_holds(cluster, monkeypatch):
    cache, kube, dice = connected_cache(cluster), cluster.kube, random.Random(1)
    kinds, listed, listing = (*SCHEDULING_KINDS, "ConfigMap"), [], cache._kube.listing

    def counted(kind, *rest):
        listed.append(kind)
        return listing(kind, *rest)

    for number in range(40):
        name = f"n{number}"
        limits = named("LimitRange", name) | {"spec": {"limits": []}}
        made = kube.create(dice.choice([pod(name), limits, named("ConfigMap", name)]))
        if dice.random() < 0.5:
            kube.delete(made["kind"], name, grace=0)
        with monkeypatch.context() as patch:
            patch.setattr(cache._kube, "listing", counted)
            snapshot = cache.confirmed(kinds)
        then = {"resourceVersion": snapshot._version, "resourceVersionMatch": "Exact"}
        for kind in kinds:
            assert snapshot.of_kind(kind) == kube.listing(kind, None, then)[0], (number, kind)
    assert 40 <= len(listed) < 40 * len(kinds)


@pytest.mark.cluster
def test_nothing_is_recalled_from_a_cluster_that_has_been_replaced(home):
    cluster = lifecycle.up(home, "embedded")
    cluster.kube.create(named("ConfigMap", "old"))
    cache = connected_cache(cluster)
    assert cache.confirmed(["Node", "ConfigMap"]).get("ConfigMap", "old")
    before = cache._memory
    lifecycle.down(home)
    assert connected_cache(lifecycle.up(home, "embedded")) is cache and cache._memory is not before
    assert "old" not in map(name_of, cache.confirmed(["Node", "ConfigMap"]).of_kind("ConfigMap"))
