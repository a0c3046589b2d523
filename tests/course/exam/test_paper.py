"""What a seed of the practical stands for. No test here needs a cluster."""

import hashlib
import json
import re

import pytest

from lab_helpers.course.catalog import find_lab
from lab_helpers.course.cells import cells_of
from lab_helpers.course.definitions import APPLY
from lab_helpers.course.exam import paper
from lab_helpers.course.exam.paper import TOPICS, VARIANTS, exam_task, variant_of
from lab_helpers.course.exam.task import cell_of
from lab_helpers.course.exam.tasks.incident import ROUNDS
from lab_helpers.manifests.reader import read_manifests
from tests.course.test_teaching import LONGEST_SENTENCE, RARE_WORDS, sentences_of

SEEDS = range(1, 13)


def tasks(seeds=SEEDS):
    return [exam_task(seed, topic) for seed in seeds for topic in TOPICS]


def test_the_make_up_is_six_topics_and_an_incident():
    expected = "selectors affinity taints eviction deadlocks spread incident"
    assert list(TOPICS) == expected.split()


def test_seeds_keep_their_meaning():
    """Seeds are released. A new variant, here or among the on-call drills, needs new ones."""
    first = "pinned_by_name new_enough tainted_pool budget_and_drain outgrown_zones uneven_domains"
    assert [variant_of(1, topic).__name__ for topic in TOPICS[:-1]] == first.split()
    digest = hashlib.sha256()
    for task in tasks():
        names = re.findall(r"`[^`]+`|\b\w+-[abc]\d\b|\d+", task.text)
        meaning = [sorted(set(names)), task.manifest, task.solution]
        digest.update(json.dumps(meaning, sort_keys=True).encode())
    assert digest.hexdigest()[:16] == "ad23f390eb1704c6"


@pytest.mark.parametrize("topic", TOPICS)
def test_seeds_give_every_variant_and_other_tasks(topic):
    assert {variant_of(seed, topic) for seed in SEEDS} == set(VARIANTS[topic])
    made = (exam_task(seed, topic) for seed in SEEDS)
    assert len({f"{task.text} {task.solution}" for task in made}) > len(SEEDS) * 3 / 4


@pytest.mark.parametrize("seed", [*SEEDS[:4], 0, -3, 10**30])
def test_no_two_tasks_share_a_workload_or_a_node(seed):
    paper = tasks([seed])
    assert len({task.workload for task in paper}) == len(paper)
    nodes = [set(re.findall(r"\b(\w+)-[abc]\d\b", f"{t.text} {t.solution}")) for t in paper]
    assert sum(map(len, nodes)) == len(set().union(*nodes)) > 1


def test_no_incident_has_a_tasks_name_or_a_node_of_the_course():
    """`%%apply` would refuse such an object, and on kind a kubelet would claim such a node."""
    drills = "".join(file.read_text() for file in find_lab("on-call").folder.glob("drills/*.py"))
    assert [name for name in paper._NAMES if f'"{name}"' in drills] == []
    assert [task for task in tasks() if "worker-" in f"{task.text} {task.solution}"] == []


def test_every_round_to_revisit_is_a_heading_of_its_lab():
    rounds = {each for task in tasks() for each in task.rounds} | set(ROUNDS.values())
    for lab, heading in rounds:
        text = "\n".join(cell.source for cell in cells_of(find_lab(lab)) if not cell.is_code)
        assert re.search(rf"^#+ {re.escape(heading)}$", text, re.MULTILINE), (lab, heading)


def test_tasks_are_in_plain_words_and_name_no_verb_of_a_lab():
    texts = [text for task in tasks() for text in (task.text, task.why)]
    sentences = {sentence for text in texts for sentence in sentences_of(text)}
    assert [s for s in sentences if len(s.split()) > LONGEST_SENTENCE] == []
    assert [s for s in sentences if RARE_WORDS.search(s) or "lab." in s] == []


def test_an_incident_has_its_runbook_and_no_alert_of_another_cluster():
    text = exam_task(1, "incident").text
    assert "\n- It has 3 replicas" in text and "`note`" in text
    assert "replicas available" not in text


def test_a_shown_manifest_reads_back_as_it_was_written():
    steps = [step for task in tasks() for step in (*task.solution, task.manifest)]
    manifests = [step for step in steps if isinstance(step, dict)]
    assert manifests
    for obj in manifests:
        (read,) = read_manifests(cell_of(obj).removeprefix(APPLY))
        assert (read.obj, read.slips) == (obj, [])
