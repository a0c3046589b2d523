"""Drills, played on the embedded backend."""

import pytest

from lab_helpers import explain
from lab_helpers.model.objects import HOSTNAME, ZONE
from lab_helpers.model.selectors import REQUIRED
from tests.builders import node_affinity, pod_affinity
from tests.course.drilling import VARIANTS, Player, covering, names_in, plan, seed_with


def drop_the_rule(player):
    """The blunt way past the last fault. Returns words with which the check must refuse it."""
    world, variant = player.world, player.variants[-1]
    match variant.cause:
        case "priority-class":
            player.patch(priorityClassName=None)
            return "has priority 0"
        case "quota":
            player.run("delete quota pod-count")
            return "no longer limits pods"
        case "gate":
            lift = """-p '{"spec":{"schedulingGates":null}}'"""
            player.run(f"patch pod {' '.join(player.waiting_pods())} {lift}")
            return "its replacement could not start"
        case "claim" | "volume":
            player.patch(volumes=None, containers=[{"name": world.name, "volumeMounts": None}])
            return "no longer mounts"
        case "taint" if variant.needs:
            player.run(f"taint node {' '.join(world.members)} dedicated-")
            return "no longer reserved"
        case "cordon" | "taint":
            key = "maintenance" if variant.cause == "taint" else "node.kubernetes.io/unschedulable"
            own = world.spec.get("tolerations", [])
            player.patch(tolerations=[*own, {"key": key, "operator": "Exists"}])
            return f"tolerates `{key}`" if variant.cause == "taint" else "tolerates a cordon"
        case "scheduler-name" | "labels":
            player.patch(schedulerName=None, nodeSelector=None, affinity={"nodeAffinity": None})
            return "also allow"
        case "host-port":
            player.patch_container(ports=None)
            return "no longer has the host port"
        case "room":
            player.patch_container(resources={"requests": {"cpu": "1m", "memory": "1Mi"}})
            return "requests less cpu"
        case "limit-range":
            player.patch(containers=[{"name": "log-shipper", "$patch": "delete"}])
            return "lost its container"
        case "pod-affinity":
            player.patch(affinity={"podAffinity": None})
            return "a zone that has no cache"
        case "spread" | "anti-affinity" | "repelled":
            player.patch(
                topologySpreadConstraints=None,
                affinity={"podAntiAffinity": None, "podAffinity": None},
                containers=[{"name": world.name, "ports": None}],
            )
            # The old replicas' anti-affinity closes the other nodes. A spread would not.
            if variant.cause == "repelled" and "hosts" in world.needs:
                player.is_told("not yet", "0 of 3 replicas Running")
                player.run(f"scale deployment {world.name} --replicas=0")
                player.session.stage().settle()
                player.run(f"scale deployment {world.name} --replicas=3")
            return "let two of its pods share a"
        case "rollout":
            player.run(f"rollout undo deployment {world.name} --to-revision=1")
            return "no longer labelled `release="
        case "config":
            player.patch_container(envFrom=None)
            return "no longer gets `LOG_LEVEL`"
    raise AssertionError(f"no blunt fix is known for {variant.cause}")


def prove(cluster, level, seed):
    Player(cluster, level, seed).play()

    player = Player(cluster, level, seed)
    player.name_the_causes()
    for fault in player.faults[:-1]:
        player.run(*fault.repair)
    player.is_told("not yet", drop_the_rule(player))
    player.patch(tolerations=[{"operator": "Exists"}])
    player.is_told("not yet", "a toleration with no key")


def each(drills):
    ids = [f"{level}-{seed}-{'+'.join(names_in(level, seed))}" for level, seed in drills]
    return pytest.mark.parametrize(("level", "seed"), drills, ids=ids)


@pytest.mark.answers
@each([(level, seed) for level in (1, 2, 3) for seed in covering(level)])
def test_every_family_at_every_level(cluster, level, seed):
    prove(cluster, level, seed)


@pytest.mark.answers
def test_a_neighbour_repels_replicas_that_are_spread_by_zone(cluster):
    seed = 305
    assert names_in(1, seed) == ["unsociable_neighbour"] and "zones" in plan(1, seed).world.needs
    prove(cluster, 1, seed)


@pytest.mark.answers
def test_a_corrected_revision_is_no_longer_said_to_be_refused(cluster):
    player = Player(cluster, 2, seed_with("misnamed_class", "cache_renamed"))

    def explanation():
        return explain(player.session.stage().settle(), player.world.name).text()

    assert "cannot even be created" in explanation()
    player.run(*player.faults[0].repair)
    assert "cannot even be created" not in explanation()
    assert player.drills.hints()[0] == player.faults[1].hints[:1]


@pytest.mark.soak
@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.parametrize("level", [1, 2, 3])
def test_every_variant_on_more_seeds(cluster, level, name):
    seeds = (seed for seed in range(300, 10_000) if name in names_in(level, seed))
    for _ in range(2):
        prove(cluster, level, next(seeds))


def tolerate_the_mistyped_taint(player):
    player.patch(tolerations=[{"key": "dedicated", "operator": "Exists"}])


def label_the_pool_as_the_selector_wants(player):
    ((key, value),) = player.world.spec["nodeSelector"].items()
    player.run(f"label node {' '.join(player.world.members)} {key}={value} --overwrite")


def name_the_nodes(player):
    names = {"key": HOSTNAME, "operator": "In", "values": player.world.members}
    required = {REQUIRED: {"nodeSelectorTerms": [{"matchExpressions": [names]}]}}
    player.patch(nodeSelector=None, affinity={"nodeAffinity": required})


def create_the_class_that_is_named(player):
    player.run(f"create priorityclass {player.world.spec['priorityClassName']} --value=2000")


def free_the_quota_with_no_restart(player):
    player.run("scale deployment load-test --replicas=2")


def create_the_settings_that_are_named(player):
    name = player.world.container["envFrom"][0]["configMapRef"]["name"]
    player.run(f"create configmap {name} --from-literal=LOG_LEVEL=info --from-literal=TIMEOUT=5s")


def lower_the_default(player):
    limits = '{"spec":{"limits":[{"type":"Container","defaultRequest":{"memory":"64Mi"}}]}}'
    player.run(f"patch limitrange defaults -p '{limits}'")
    player.is_told("not yet", "replicas Running")  # stored pods keep what they were given
    player.run(f"delete pods -l app={player.world.name}")


def give_the_nodes_the_old_key(player):
    for node in player.world.members:
        player.run(f"label node {node} failure-domain.beta.kubernetes.io/zone=zone-{node[-2]}")


def relabel_the_teammate(player):
    name = player.world.neighbours[-1].obj["metadata"]["name"]
    labels = '{"spec":{"template":{"metadata":{"labels":{"team":null}}}}}'
    player.run(f"patch deployment {name} -p '{labels}'")


SOUND = {
    tolerate_the_mistyped_taint: "mistyped_taint",
    label_the_pool_as_the_selector_wants: "mistyped_selector",
    name_the_nodes: "mislabelled_node",
    create_the_class_that_is_named: "misnamed_class",
    free_the_quota_with_no_restart: "quota_eaten",
    create_the_settings_that_are_named: "missing_settings",
    lower_the_default: "oversized_default",
    give_the_nodes_the_old_key: "retired_zone_key",
    relabel_the_teammate: "selector_too_wide",
}


@pytest.mark.answers
@pytest.mark.parametrize("repair", SOUND, ids=lambda repair: repair.__name__)
def test_another_sound_repair_passes(cluster, repair):
    player = Player(cluster, 1, seed_with(SOUND[repair]))
    player.name_the_causes()
    repair(player)
    player.is_told("passed")


RECREATE = """-p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'"""
SURGE = """-p '{"spec":{"strategy":{"rollingUpdate":{"maxSurge":1,"maxUnavailable":0}}}}'"""
SYSTEM_CLASS = """-p 'spec: {template: {spec: {priorityClassName: system-node-critical}}}'"""
CHEATS = {
    "left_cordoned": [
        (f"patch deployment NAME {RECREATE}", "go down to 0"),
        ("scale deployment NAME --replicas=2", "is scaled to 2"),
        (f"patch deployment NAME {SYSTEM_CLASS}", "has a `system-` priority class"),
        ("delete deployment NAME", "has been deleted"),
    ],
    "left_in_maintenance": [
        ("label node OTHER pool=POOL --overwrite", "in place of `pool=general`")
    ],
    "room_reserved_in_vain": [
        ("set resources deployment indexer --requests=cpu=1m,memory=1Mi", "requests less"),
        ("scale deployment indexer --replicas=0", "has changed, in `replicas`"),
        ("delete deployment indexer", "`indexer` has been deleted"),
    ],
    "quota_eaten": [("""patch quota pod-count -p '{"spec":{"hard":{"pods":"99"}}}'""", "raised")],
    "oversized_default": [("delete limitrange defaults", "no longer gives a request")],
    "lost_zone": [(f"label node TARGET {ZONE}=zone-x --overwrite", "no longer says so")],
}


@pytest.mark.answers
@pytest.mark.parametrize("name", CHEATS)
def test_a_repair_that_the_page_forbids_fails(cluster, name):
    player = Player(cluster, 1, seed_with(name))
    world = player.world
    words = {
        "NAME": world.name,
        "POOL": world.pool,
        "TARGET": world.target,
        "OTHER": world.others[0],
    }
    player.name_the_causes()
    for command, refusal in CHEATS[name]:
        for word, value in words.items():
            command = command.replace(word, value)
        player.run(command)
        player.is_told("not yet", refusal)


@pytest.mark.answers
def test_a_neighbour_that_may_move_keeps_its_rules_and_goes_to_its_own_pool(cluster):
    player = Player(cluster, 1, 7)
    player.name_the_causes()
    assert "You may not use" in player.page
    player.patch("latency-probe", affinity=None)
    player.is_told("not yet", "`latency-probe` has changed, in `affinity.podAntiAffinity`")
    player.is_told("not yet", "`lab.drill(level=1, seed=7)` puts everything back")
    player.run("rollout undo deployment latency-probe")
    player.patch("latency-probe", nodeSelector=None)
    player.is_told("not yet", "outside the general pool")
    player.run(*player.faults[0].repair)
    player.is_told("passed")


@pytest.mark.answers
def test_a_repair_has_to_hold_on_a_new_node_and_in_a_rollout(cluster):
    player = Player(cluster, 1, seed_with("nowhere_to_surge"))
    player.name_the_causes()
    player.run(*player.faults[0].repair)
    player.patch(
        affinity=pod_affinity(
            "podAntiAffinity", player.world.name, matchLabelKeys=["pod-template-hash"]
        )
    )
    player.is_told("not yet", "looks only at its own revision")
    elsewhere = node_affinity([("pool", "NotIn", "general"), (ZONE, "Exists")])
    player.patch(nodeSelector=None, affinity=elsewhere)
    player.is_told("not yet", "A new node with `pool=other` would take it")


@pytest.mark.answers
def test_a_rule_that_names_todays_release_fails(cluster):
    player = Player(cluster, 1, 13)
    player.name_the_causes()
    player.run(*player.faults[0].repair)
    todays = {"labelSelector": {"matchLabels": {"release": f"r{player.world.release}"}}}
    rule = {"topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule"} | todays
    player.patch(topologySpreadConstraints=[rule])
    player.is_told("not yet", "it won't hold for the next one")


@pytest.mark.answers
def test_a_sidecar_has_to_keep_running_and_a_setting_to_come_from_its_config_map(cluster):
    player = Player(cluster, 1, 13)
    player.name_the_causes()
    player.run(*player.faults[0].repair)
    player.patch_container(env=[{"name": "LOG_LEVEL", "value": "debug"}])
    player.is_told("not yet", "no longer gets `LOG_LEVEL`")
    sources = player.world.container["envFrom"]
    player.patch_container(env=None, envFrom=[sources[0] | {"prefix": "APP_"}])
    player.is_told("not yet", "no longer gets `LOG_LEVEL`")
    player.patch_container(envFrom=sources)
    shipper = player.world.spec["containers"][-1]
    player.patch(
        containers=[{"name": shipper["name"], "$patch": "delete"}], initContainers=[shipper]
    )
    player.is_told("not yet", "is an init container now")


@pytest.mark.answers
def test_a_repair_that_would_stall_the_next_rollout_fails(cluster):
    player = Player(cluster, 1, seed_with("nowhere_to_surge"))
    player.name_the_causes()
    player.run(*player.faults[0].repair)
    player.run(f"patch deployment {player.world.name} {SURGE}")
    player.is_told("not yet", "the next rollout got stuck")


@pytest.mark.soak
@pytest.mark.parametrize("name", VARIANTS)
def test_every_command_of_the_debrief_runs(cluster, name):
    player = Player(cluster, 1, seed_with(name))
    for clue in player.faults[0].trail:
        assert player.run(clue.command) or clue.shows == "no node"
