import re

import pytest

from lab_helpers.classroom.slides import page_of, slides_of, write_slides
from lab_helpers.course.catalog import all_labs
from lab_helpers.course.cells import pictures_of
from lab_helpers.course.discussion import discussion_of
from lab_helpers.errors import SchedlabError
from tests.course.editing import edited

LABS = [lab for lab in all_labs() if lab.exercise_names]


@pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.id)
def test_a_labs_slides_hold_all_of_it(lab):
    slides = slides_of(lab)
    kinds = [slide.kind for slide in slides]
    asked = [(s.kind, s.question.name) for s in slides if s.question]
    for name in lab.questions:
        assert asked.index(("question", name)) < asked.index(("answer", name))
    assert kinds.count("picture") == len(pictures_of(lab)) > 0
    assert kinds.count("discussion") == len(discussion_of(lab))
    assert sum(slide.label.startswith("Exercise ·") for slide in slides) == len(lab.exercises)
    assert any(slide.markdown for slide in slides if slide.title == "What to remember")
    assert not re.search(r'src="(?!data:)|href="(?!https://)', page_of(lab))


def test_slides_follow_an_edit_and_keep_it_as_text(new_lab):
    page = page_of(edited(new_lab, "questions.yaml", "They stay.", "<script>x</script> stay."))
    assert page.count("&lt;script&gt;x&lt;/script&gt; stay.") == 2  # the question and its answer
    assert "<script>x" not in page


def test_a_question_slide_does_not_show_the_answer(new_lab):
    [question] = re.findall(r'<section id="\d+" class="question">.*?</section>', page_of(new_lab))
    assert "They stay." in question and "They are replaced." in question
    assert "✓" not in question and "never again" not in question


def test_the_command_takes_a_lab_of_version_1(tiny, schedlab, tmp_path):
    assert schedlab("slides", "tiny", "--out", tmp_path / "my slides").returncode == 0
    assert "Labels ignore case." in (tmp_path / "my slides" / "90-tiny.html").read_text()


def test_a_folder_that_cannot_be_written_is_named(new_lab, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SchedlabError, match="Name another folder"):
        write_slides([new_lab], tmp_path / "file")
