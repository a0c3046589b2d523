"""Every score here is read from the scheduler's log.

Totals, and the scores for free room, depend on a backend's system pods. They go in `this_time`.
"""

from lab_helpers.course.authoring import Observation, Scores, Stage, by_label, scores_of, summary

NVME, SSD = "worker-a1", "worker-b1"


def _scores(stage: Stage, *names: str) -> list[Scores]:
    log = stage.cluster.scheduler_log()
    found = (scores_of(log, pod) for name in names for pod in stage.workload(name).running)
    return [scores for scores in found if scores and scores.totals]


def _points(scores: Scores, plugin: str, node: str) -> int:
    return scores.by_node.get(node, {}).get(plugin, 0)


def _where(stage: Stage, *names: str) -> str:
    return "; ".join(by_label(stage.workload(name), "node") for name in names)


def _unscored(stage: Stage, *names: str) -> Observation:
    return Observation(None, f"the scheduler's log has no scores. {_where(stage, *names)}.")


def fewest_pods(stage: Stage) -> Observation:
    if not (found := _scores(stage, "probe")):
        return _unscored(stage, "probe")
    (scores,) = found
    option = "c" if scores.tied else {NVME: "a", SSD: "b"}.get(scores.chosen)
    return Observation(option, _where(stage, "probe"), this_time=scores.sentence)


def plugin_weights(stage: Stage) -> Observation:
    if not (found := _scores(stage, "index")):
        return _unscored(stage, "index")
    (scores,) = found
    affinity, taint = _points(scores, "NodeAffinity", NVME), _points(scores, "TaintToleration", SSD)
    return Observation(
        {(100, 100): "a", (50, 100): "b", (200, 300): "c"}.get((affinity, taint)),
        f"NodeAffinity gave {affinity} to {NVME}, and TaintToleration gave {taint} to {SSD}. "
        f"{_where(stage, 'index')}",
        this_time=scores.sentence,
    )


def big_weights(stage: Stage) -> Observation:
    names = ("bold", "modest")
    if len(found := _scores(stage, *names)) != len(names):
        return _unscored(stage, *names)
    on_nvme = tuple(scores.chosen == NVME for scores in found)
    seen = (
        f"`{name}` runs on {scores.chosen}. "
        f"NodeAffinity gave {_points(scores, 'NodeAffinity', NVME)} to {NVME}, and "
        f"{_points(scores, 'NodeAffinity', SSD)} to {SSD}."
        for name, scores in zip(names, found, strict=True)
    )
    options: dict[tuple[bool, ...], str] = {
        (True, False): "a",
        (False, True): "b",
        (True, True): "c",
        (False, False): "d",
    }
    return Observation(options.get(on_nvme), " ".join(seen))


def no_rules(stage: Stage) -> Observation:
    web = stage.workload("web")
    if len(web.running) != 2:
        return Observation(None, summary(web))
    option = {0: "a", 1: "b"}.get(web.nodes.count(NVME))
    second = [scores.sentence for scores in _scores(stage, "web") if scores.chosen == NVME]
    return Observation(option, _where(stage, "web"), this_time=" ".join(second))


def cached_image(stage: Stage) -> Observation:
    names = ("llm", "gateway")
    if len(found := _scores(stage, *names)) != len(names):
        return _unscored(stage, *names)
    large, small = found
    options = {("gpu-1", "gpu-1"): "a", ("gpu-1", "gpu-2"): "b", ("gpu-2", "gpu-2"): "c"}
    points = [_points(scores, "ImageLocality", "gpu-1") for scores in found]
    return Observation(
        options.get((large.chosen, small.chosen)),
        _where(stage, *names),
        this_time=f"ImageLocality gave gpu-1 {points[0]} for llm, and {points[1]} for gateway.",
    )


def soft_spread(stage: Stage) -> Observation:
    checkout = stage.workload("checkout")
    if len(checkout.running) != 2:
        return Observation(None, summary(checkout))
    option = {1: "a", 2: "b", 0: "c"}[checkout.nodes.count(NVME)]
    return Observation(option, _where(stage, "checkout"))
