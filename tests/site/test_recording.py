"""Recording labs, on the embedded backend."""

import pytest

from lab_helpers.course.catalog import find_lab
from lab_helpers.course.cells import Cell
from lab_helpers.course.session import Session
from lab_helpers.errors import SchedlabError
from lab_helpers.site.editor import editor_on
from lab_helpers.site.footage import Footage
from lab_helpers.site.lab_recording import RecordedLab, record_cells, record_lab
from lab_helpers.site.pages import SitePages


def test_a_lab_whose_check_says_something_else_gets_no_page(tiny, cluster):
    checks = tiny.folder / "checks.py"
    checks.write_text(checks.read_text() + '\n\ndef ssd(review):\n    return "Anything goes."\n')
    with pytest.raises(SchedlabError, match="Wrong answer 1 of ssd should get `Not yet`"):
        record_lab(tiny, cluster)


def test_a_drill_ends_with_its_repair_and_not_with_an_untouched_check(cluster):
    lab = find_lab("on-call")
    opening = 'from lab_helpers import open_lab\nlab = open_lab("on-call")'
    sources = [opening, "lab.drill(level=2, seed=3)", 'lab.check("drill")']
    cells = [Cell(str(number), True, source) for number, source in enumerate(sources)]
    with editor_on(cluster, Footage("r")) as editor:
        recorded = list(record_cells(editor, Session(cluster, lab), cells))
    (page,) = (
        content.decode()
        for name, content in SitePages([lab]).lab(RecordedLab(lab, recorded, {}, {}, {})).items()
        if name.endswith(".html")
    )
    before, _, drill = page.partition('aria-label="Drill"')
    assert "Not attempted" not in page and "Passed" not in before
    assert "Hint 1" in drill and "Passed" in drill and "Behind that was" in drill
