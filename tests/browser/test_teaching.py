"""What a newcomer meets in a lab, and an instructor on the slides (embedded)."""

from playwright.sync_api import expect

from lab_helpers.classroom.slides import page_of
from lab_helpers.course.catalog import all_labs, find_lab
from lab_helpers.course.cells import cells_of, experiment_cells
from lab_helpers.course.progress import Progress

CUT_OFF_OR_TINY = """() => [...document.querySelectorAll(".content")]
    .filter((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1
        || parseFloat(getComputedStyle(it).fontSize) < 16)
    .map((it) => it.parentElement.id)"""


def test_a_lab_shows_its_picture_and_closes_its_question(pages, session, lab_home):
    lab = find_lab("how-pods-land")
    cells, question = cells_of(lab), next(iter(lab.questions.values()))
    asking = next(n for n, cell in enumerate(cells) if cell.arguments_of("predict"))
    experiment = cells.index(experiment_cells(cells, question.name)[0])
    lab_home.progress_file.unlink(missing_ok=True)
    notebook = pages.open(lab.notebook.name)
    for index in (n for n in range(asking) if cells[n].is_code):
        notebook.run(index)
    card = notebook.run(asking)
    card.locator(".sl-option").last.click()
    expect(card).to_contain_text(f"You predict ({len(question.options)})")
    notebook.run(experiment)
    notebook.reveal(asking)
    expect(card).to_contain_text("too late to choose")
    expect(card.locator(".sl-option").first).to_be_disabled()
    stored = Progress(lab_home.progress_file).of(lab.id, "predictions")[question.name]
    assert stored["choice"] == list(question.options)[-1]

    shown = notebook.cell(next(n for n, cell in enumerate(cells) if "](diagrams/" in cell.source))
    shown.evaluate("cell => cell.scrollIntoView()")
    expect(shown.locator("img")).to_have_js_property("naturalWidth", 580)
    notebook.cell(0).evaluate("cell => cell.scrollIntoView()")
    notebook.cell(0).get_by_role("link", name="glossary").click()
    expect(notebook.page.locator(".jp-MarkdownViewer")).to_contain_text("allocatable")
    notebook.page.close()
    pages.server.stop_kernel(lab.notebook.name)


def test_a_try_it_can_be_followed_on_the_page(pages, session):
    lab = find_lab("your-first-pods")
    [try_it] = lab.try_its.values()
    opening = f'from lab_helpers import open_lab\nlab = open_lab("{lab.name}")'
    notebook = pages.write("try.ipynb", opening, f'lab.try_it("{try_it.name}")')
    notebook.run(0)
    step = notebook.run(1).locator(".schedlab-try-it li").first
    outcome = step.locator("details")
    expect(outcome).to_have_text("What you should see", use_inner_text=True)
    [action] = try_it.steps[0].do
    expect(step).to_contain_text(f"Open {action.open}")
    notebook.dock.open(action.open)
    notebook.dock.fill(action.set)
    notebook.dock.press(action.press, "kubectl")
    expect(notebook.dock.outcome).to_contain_text("✓")
    outcome.locator("summary").click()
    assert len(outcome.inner_text()) > len("What you should see") + 10
    notebook.page.close()
    pages.server.stop_kernel("try.ipynb")


def test_every_slide_fits_and_the_arrow_keys_turn_them(pages):
    for lab in (lab for lab in all_labs() if lab.exercise_names):
        with pages.context.new_page() as page:
            page.set_content(page_of(lab))
            assert page.evaluate(CUT_OFF_OR_TINY) == [], lab.id
            for key, number in (("ArrowRight", 2), ("Space", 3), ("ArrowLeft", 2)):
                page.keyboard.press(key)
                expect(page.locator(f"[id='{number}']")).to_be_in_viewport(ratio=0.99)
