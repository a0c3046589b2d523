"""The rules that keep a lab fair and its time honest, and the testing of a Try it."""

import pytest
from nbformat.v4 import new_markdown_cell

from lab_helpers.course import notebooks, timing
from lab_helpers.course.definitions import ControlAction, Myth, Option, Question, TryItStep
from lab_helpers.course.try_it_words import instructions
from lab_helpers.course.validation.rules import broken_rules
from lab_helpers.course.validation.tricks import working_tricks
from lab_helpers.course.validation.try_its import try_it_problems
from lab_helpers.errors import SchedlabError
from tests.course.editing import edited

NOTEBOOK = "../../notebooks/50-pools.ipynb"
EXERCISE = "exercises/reporting.yaml"


def test_a_new_lab_keeps_them(new_lab):
    assert list(broken_rules(new_lab)) == []


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("lab.yaml", "minutes: 15", "minutes: 10", "must say `minutes: 15`"),
        ("lab.yaml", "minutes: 15", "minutes: 15\ndeeper_minutes: 5", "`deeper_minutes: 0`"),
        ("lab.yaml", "minutes: 15", "minutes: 15\nbuilds_on: [taints]", "not 'taints'"),
        ("lab.yaml", "minutes: 15", "minutes: 15\nbuilds_on: [04-taints]", "(04-taints.ipynb)"),
        (NOTEBOOK, "15 minutes", "5 minutes", "must say: **Time:** 15 minutes."),
        (NOTEBOOK, "### Try it", "![](a.svg)", "no alternative text"),
        (NOTEBOOK, "### Try it", "![A pool](a.svg)", "a.svg is not in"),
        (NOTEBOOK, "lab.try_it", "lab.start", 'needs a cell with `lab.try_it("third-pod")`'),
        (EXERCISE, "right:", "minutes: 50\nright:", "and may take 45"),
        (EXERCISE, "right:", "minutes: 2\nright:", "fewer `minutes` than 8"),
        (EXERCISE, "blanks:", "# blanks:", "needs `blanks`"),
        (EXERCISE, "____", "x", "needs `blanks`"),
        ("questions.yaml", "They stay.", "They all stay just where they were.", "alike in length"),
        ("questions.yaml", "They stay.", "They stay because taints wait.", "gives a reason"),
        ("try-it.yaml", "expect: {", "# expect: {", "needs `expect` or `holds`"),
        ("instructor.md", "The taint keeps", "### And", "no model answer"),
    ],
)
def test_a_rule_is_enforced(new_lab, file, old, new, complaint):
    assert complaint in "\n".join(broken_rules(edited(new_lab, file, old, new)))


def test_a_quarter_of_the_myths_must_be_true(new_lab):
    [question] = new_lab.questions.values()
    new_lab.questions.update({f"copy-{n}": question for n in range(3)})
    assert "0 of its 4 myths are true" in "\n".join(broken_rules(new_lab))
    true = Question("true", "?", question.options, "b", myth=Myth("They stay.", predicts="b"))
    new_lab.questions["copy-0"] = true
    assert "myths are true" not in "\n".join(broken_rules(new_lab))


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("Replicas: 3", "Replicas: yes", "quotes"),
        ("Replicas: 3", "Replicas: {any: web}", "`node_of` or `pod_of`"),
        ("open: Scale", "open: Scale, rule: last", "1 to 5"),
        ("see:", "seen:", "seen"),
    ],
)
def test_a_bad_try_it_file_is_named(new_lab, old, new, complaint):
    with pytest.raises(SchedlabError, match=f"(?s)try-it.yaml.*{complaint}"):
        list(broken_rules(edited(new_lab, "try-it.yaml", old, new)))


def test_time_is_counted_by_the_stated_rule(new_lab):
    def times():
        sections = timing.sections_of(new_lab)
        return [timing.exact_minutes(sections, deeper) for deeper in (False, True)]

    main, _ = times()
    notebook = notebooks.read(new_lab.notebook)
    link, picture = "[word](https://example.com/a/long/address)", "![many words here](a.svg)"
    text = f"{'word ' * 129} {link} | --- |\n\n## Go deeper\n{picture}\n```\n## code\n```\n"
    notebook.cells += [new_markdown_cell(text), new_markdown_cell("## More" + " word" * 61)]
    new_lab.notebook.write_text(notebooks.as_text(notebook))
    assert times() == pytest.approx([main + 1, 1.5])
    assert 8 + 1 + 1 < main < 15  # an exercise, a prediction and a step, and few words


def questions(*rows):
    """In each row, a star marks the right option."""
    return [
        Question(
            "q",
            "What now?",
            {key: Option(says.strip("*"), "") for key, says in zip("abc", row, strict=True)},
            next(key for key, says in zip("abc", row, strict=True) if "*" in says),
        )
        for row in rows
    ]


def rotations(*row):
    return [row[n:] + row[:n] for n in (0, 1, 2, 0, 1, 2)]


@pytest.mark.parametrize(
    ("rows", "trick"),
    [
        ([("x", "y", "*z")] * 6, "to pick the last option gets 6.0 of 6"),
        ([("x", "*y", "z"), ("x", "y", "*z")] * 6, "to avoid the first option"),
        (rotations("x", "y", "*zz"), "to pick the longest option"),
        (rotations("x", "*yy", "zzz"), "to pick the option of middle length"),
        (rotations("x", "y", "*now"), "to pick the option most like the question"),
        (rotations("a c", "*a b", "d b"), "to pick the option most like the others"),
        (rotations("runs", "goes", "*waits"), "to pick an option in which something goes wrong"),
        (rotations("x", "y", "*still"), "to pick an option that sounds like a surprise"),
        (rotations("x only", "y only", "*z"), "to avoid an option with `only`"),
    ],
)
def test_a_trick_that_works_is_named(rows, trick):
    assert trick in "\n".join(working_tricks(questions(*rows)))


def test_fair_questions_and_a_few_questions_have_no_trick():
    fair = [("*x", "yy", "zzz"), ("x", "*yy", "zzz"), ("x", "yy", "*zzz")] * 4
    assert list(working_tricks(questions(*fair))) == []
    assert list(working_tricks(questions(*[("x", "y", "*z")] * 2))) == []


def test_instructions_name_each_action_in_the_order_that_it_is_taken():
    fields = {"Key": "a", "Workload": "web", "Value": "", "Add": "click", "Weight": 5, "Rule": "b"}
    actions = [
        ControlAction("Node affinity", fields, rule="new", remove_rule=2, press="Apply"),
        ControlAction("Drain", {"Node or zone": {"node_of": "web"}}),
        ControlAction("Delete pod", {"Pod": {"pod_of": "web", "node": "worker-a1"}}),
    ]
    assert [line.replace("**", "") for line in instructions(TryItStep("", actions, ""))] == [
        "Open Node affinity, and choose `web`. Press × beside the second rule in the list. "
        "Press + Add rule. Set Key to `a`. Leave Value empty. Press Add. "
        "Set Weight to `5` and Rule to `b`. Press Apply.",
        "Open Drain, and choose a node that has a running `web` pod.",
        "Open Delete pod, and choose a running `web` pod on worker-a1.",
    ]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("Replicas: 3", "Replicas: 4", "and shows '2 on pool=analytics; 2 Pending'"),
        ("scene: running", "scene: runs", "the scene of the Try it third-pod"),
        ("open: Scale", "open: Drain", "no control 'Drain'. Choose from: Taint, Scale."),
        ("press: Scale", "press: Apply", "no button 'Apply'"),
        ("Key: dedicated", "Key: a b", "step 1 of the Try it third-pod"),
        ("open: Scale", "open: Scale, rule: 1", "Scale lists no such rule"),
        ("expect: {", "expect: {result: deleted, ", "`result` should show 'deleted'"),
        ("      see:", "      holds: running_pods\n      see:", "not true. The pods: reports-"),
        ("      see:", "      holds: runs\n      see:", "has no function `runs`"),
    ],
)
def test_a_try_it_that_does_not_work_fails(new_lab, cluster, old, new, complaint):
    [problem] = try_it_problems(edited(new_lab, "try-it.yaml", old, new), cluster)
    assert complaint in problem
