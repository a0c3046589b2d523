"""What our own labs promise a newcomer, beyond the authoring rules."""

import re
from itertools import pairwise

import pytest

from lab_helpers.course import timing
from lab_helpers.course.catalog import all_labs
from lab_helpers.course.cells import IMAGE, cells_of, pictures_of
from lab_helpers.course.discussion import discussion_of
from lab_helpers.course.validation.tricks import working_tricks

NOTEBOOKS = all_labs()
LABS = [lab for lab in NOTEBOOKS if lab.exercise_names]
QUESTIONS = [question for lab in LABS for question in lab.questions.values()]
LONGEST_SENTENCE = 25
# Words that stop a reader whose first language is not English.
RARE_WORDS = re.compile(
    r"\b(afresh|anew|mend(s|ed)?|lopsided|tally|fond|leave to|for good|no say|amiss|whereas|"
    r"nudge|dodges?|hogs?|culprits?|thereafter|hence|lest|in vain|bears? out|gives? way|"
    r"makes? way|what becomes of|turns? (it |them )?away|turned away|at a stroke|in its wake|"
    r"sound answer|the reveal|honours?|for ever)\b",
    re.IGNORECASE,
)


def each(labs):
    return pytest.mark.parametrize("lab", labs, ids=lambda lab: lab.id)


def prose_of(lab):
    yield lab.summary
    yield from (cell.source for cell in cells_of(lab) if not cell.is_code)
    for question in lab.questions.values():
        yield from (question.ask, question.myth.claim if question.myth else "")
        yield from (text for o in question.options.values() for text in (o.says, o.why))
    for exercise in lab.exercises.values():
        yield from (*exercise.hints, exercise.solution.why)
    for try_it in lab.try_its.values():
        yield from (text for step in try_it.steps for text in (step.ask, step.see))
    if lab.exercises:
        yield (lab.folder / "instructor.md").read_text()


def sentences_of(markdown):
    text = re.sub(r"(?s)```.*?```", "", markdown)
    text = re.sub(r"`[^`]*`", "code", re.sub(r"\]\([^)]*\)", "]", text))
    return re.split(r"(?<=[.?!:])[*”\")\]]*\s+|\n|\|", text)


@each(NOTEBOOKS)
def test_sentences_are_short_and_words_are_common(lab):
    sentences = [sentence for text in prose_of(lab) for sentence in sentences_of(text)]
    assert [s for s in sentences if len(s.split()) > LONGEST_SENTENCE] == []
    assert [s for s in sentences if RARE_WORDS.search(s)] == []


@each(LABS)
def test_the_main_path_is_a_whole_lab(lab):
    main = [cell for s in timing.sections_of(lab) if not s.is_deeper for cell in s.cells]
    text = "\n".join(cell.source for cell in main)
    assert IMAGE.search(text) and pictures_of(lab)
    assert "](../docs/glossary.md)" in main[0].source
    assert "## What to remember" in text
    for verb in ("predict", "try_it", "check"):
        assert any(cell.arguments_of(verb) for cell in main), verb


@each(LABS)
def test_the_instructor_has_questions_to_discuss(lab):
    assert len(discussion_of(lab)) >= 2


@each(NOTEBOOKS)
def test_no_invitation_to_use_the_controls_goes_untested(lab):
    cells = cells_of(lab)
    for cell, following in pairwise(cells):
        if not cell.is_code and re.search(r"^#+ Try it", cell.source, re.MULTILINE):
            assert following.arguments_of("try_it"), cell.source
    text = "\n".join(cell.source for cell in cells if not cell.is_code)
    assert re.findall(r"[Uu]nder \*\*.*", text) == []


def test_no_trick_works_on_the_whole_course():
    # Hundreds of words are tried, so luck alone takes a few past two deviations.
    assert list(working_tricks(QUESTIONS, deviations=2.5)) == []


def test_a_quarter_of_the_myths_are_true():
    myths = [question for question in QUESTIONS if question.myth]
    assert len(myths) / 4 <= sum(question.is_myth_true for question in myths) <= len(myths) / 2
