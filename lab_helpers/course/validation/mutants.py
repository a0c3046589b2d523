"""Hunting for false verdicts: each solution is mutated, and its check has to follow."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lab_helpers.cluster.cluster import Cluster
from lab_helpers.course.checks.allowance import kubectl
from lab_helpers.course.checks.object_changes import counterpart, is_edited
from lab_helpers.course.definitions import APPLY, Exercise, LabDefinition
from lab_helpers.course.drills.dice import Dice
from lab_helpers.course.validation import mutations, side_changes
from lab_helpers.course.validation.learner import (
    NOT_YET,
    PASSED,
    ScriptedLearner,
    learner_of,
    noting,
)
from lab_helpers.course.workload import Workload
from lab_helpers.manifests.reader import read_manifests
from lab_helpers.model.objects import Obj, is_system, is_terminating, name_of, namespace_of
from lab_helpers.model.owners import ObjectRef, workloads_in
from lab_helpers.model.snapshot import Snapshot

_SETTLE = "lab.where()"


@dataclass(frozen=True)
class Mutant:
    name: str
    is_sound: bool
    cells: list[str]


def mutant_problems(lab: LabDefinition, cluster: Cluster, each: int | None = 1) -> Iterator[str]:
    """Tries `each` sound mutants of every solution and as many unsound ones, or else all."""
    if not (lab.is_strict and lab.exercises):
        return
    with learner_of(lab, cluster) as learner:
        for exercise in lab.exercises.values():
            problems: list[str] = []
            with noting(problems, f"the solution of {exercise.name}"):
                mutants = mutants_of(learner, exercise, cluster)
                for name in exercise.mutants.keys() - {mutant.name for mutant in mutants}:
                    problems.append(f"{exercise.name} has no mutant `{name}` to say that of")
                for mutant in _sample(mutants, each, Dice(lab.id, exercise.name)):
                    with noting(problems, f"the mutant `{mutant.name}` of {exercise.name}"):
                        learner.start(exercise)
                        learner.run(*mutant.cells)
                        verdict = PASSED if mutant.is_sound else NOT_YET
                        learner.is_told(exercise, verdict, even_untouched=True)
            yield from problems


def _sample(mutants: list[Mutant], each: int | None, dice: Dice) -> Iterator[Mutant]:
    for is_sound in (True, False):
        some = [mutant for mutant in mutants if mutant.is_sound == is_sound]
        yield from dice.sample(str(is_sound), some, min(each, len(some))) if each else some


def mutants_of(learner: ScriptedLearner, exercise: Exercise, cluster: Cluster) -> list[Mutant]:
    """It solves the exercise once, to see what the solution changes."""
    learner.start(exercise)
    scene = cluster.kube.snapshot()
    solution = learner.solution_of(exercise)
    learner.run(*solution, _SETTLE)
    mutants = _mutants(exercise, solution, scene, cluster.kube.snapshot())
    stated = {name: word == "sound" for name, word in exercise.mutants.items()}
    return [
        replace(mutant, is_sound=stated.get(mutant.name, mutant.is_sound))
        for mutant in mutants
        # On a real kubelet, an init container that runs `pause` never ends.
        if cluster.backend != "kind" or not mutant.name.startswith(mutations.INIT_CONTAINER)
    ]


def _mutants(
    exercise: Exercise, solution: list[str], scene: Snapshot, solved: Snapshot
) -> Iterator[Mutant]:
    ours = [obj for obj in workloads_in(solved) if not is_system(obj) and not is_terminating(obj)]
    workloads = [Workload(solved, obj) for obj in ours]
    subjects = [w for w in workloads if is_edited(counterpart(w.obj, scene), w.obj)]
    for work in subjects:
        yield from _of_workload(work, solution, f" in {work.name}" if subjects[1:] else "")
    for name, command in side_changes.HARMLESS.items():
        yield Mutant(name, True, [*solution, _shell(command)])
    if scene.of_kind("Deployment", "default"):
        restart = _shell("kubectl rollout restart deployment")
        yield Mutant("a restart first", True, [restart, _SETTLE, *solution])
    checked = [*solution, f"lab.check({exercise.name!r})"]
    yield Mutant("a second check", True, checked)
    others = [work for work in workloads if work not in subjects]
    for name, command in side_changes.forbidden_changes(scene, solved, others):
        yield Mutant(name, False, [*solution, _SETTLE, _shell(command)])
    # After a check, since a lab's own program may be replacing pods until then.
    for name, command in side_changes.forbidden_pods(solved, workloads):
        yield Mutant(name, False, [*checked, _shell(command)])


def _of_workload(work: Workload, solution: list[str], suffix: str) -> Iterator[Mutant]:
    is_manifest = solution[0].startswith(APPLY)
    manifests = read_manifests(solution[0].removeprefix(APPLY)) if is_manifest else []
    rest = {ObjectRef.of(manifest.obj): manifest.obj for manifest in manifests}
    written = rest.pop(ObjectRef.of(work.obj), None) or _as_manifest(work.obj)
    delete = _shell(kubectl("delete", work.obj, "--ignore-not-found"))

    def cells(mutated: Obj) -> list[str]:
        if not is_manifest:  # anew, so that the solution's own pods are in nobody's way
            return [*solution, _SETTLE, delete, _applying(mutated)]
        first = [delete] if mutated["kind"] != work.kind else []
        return [*first, _applying(*rest.values(), mutated), *solution[1:]]

    for name, mutated in mutations.sound_mutations(written):
        yield Mutant(name + suffix, True, cells(mutated))
    for name, mutated in mutations.unsound_mutations(written, work):
        yield Mutant(name + suffix, False, cells(mutated))


def _as_manifest(obj: Obj) -> Obj:
    metadata = {"name": name_of(obj), "namespace": namespace_of(obj)}
    return {key: obj[key] for key in ("apiVersion", "kind", "spec")} | {"metadata": metadata}


def _applying(*objects: Obj) -> str:
    return APPLY + "\n---\n".join(map(json.dumps, objects))


def _shell(command: str) -> str:
    """Not `!`, under which IPython would expand braces and a failure would pass unseen."""
    return f"__import__('subprocess').run({command!r}, shell=True, check=True, capture_output=True)"
