"""Asking for a prediction, and showing what the cluster made of it."""

from collections.abc import Callable

import ipywidgets
from IPython.display import display

from lab_helpers.board.cells import close_with_cell
from lab_helpers.course.definitions import Question
from lab_helpers.course.session import Observation
from lab_helpers.notebook.cards import Card, faint, show
from lab_helpers.text.markup import prose


def _option(question: Question, key: str) -> str:
    return f"({key}) {question.options[key].says}"


def ask(question: Question, chosen: str | None, record: Callable[[str], None]) -> None:
    """Buttons record the choice. No cell waits for one, since clicks wait for a running cell."""
    heading = Card("Predict:", question.ask, "info")
    buttons = {
        key: ipywidgets.Button(description=key, layout={"width": "44px", "flex": "none"})
        for key in question.options
    }
    labels = [ipywidgets.HTML(prose(option.says)) for option in question.options.values()]
    rows = [ipywidgets.HBox(pair) for pair in zip(buttons.values(), labels, strict=True)]
    top, status = ipywidgets.HTML(heading._repr_html_()), ipywidgets.Label()
    status.style.font_style = "italic"
    box = ipywidgets.VBox([top, *rows, status])
    box.add_class("schedlab-question")

    def mark(choice: str | None) -> None:
        for key, button in buttons.items():
            button.button_style = "primary" if key == choice else ""
        status.value = f"You predict ({choice})." if choice else "Pick one, then go on."

    def choose(button: ipywidgets.Button) -> None:
        record(button.description)
        mark(button.description)

    def close() -> None:
        for widget in (box, top, status, *rows, *labels, *buttons.values()):
            for part in (widget.layout, getattr(widget, "style", None), widget):
                if part:
                    part.close()

    for button in buttons.values():
        button.on_click(choose)
    mark(chosen)
    close_with_cell(close)
    text = "\n".join([repr(heading), *(f"  {_option(question, key)}" for key in question.options)])
    show(box._repr_mimebundle_() | {"text/plain": text}, compared=text)


def tell(question: Question, finding: Observation, chosen: str | None) -> None:
    why = question.options[question.answer].why
    text = f"{_option(question, question.answer)}\n{why}\nSeen: {finding.seen}"
    display(Card("The cluster's answer:", text, "info"))
    if finding.this_time:
        show(faint(f"This time: {finding.this_time}"))
    if myth := question.myth:
        holds = finding.option == myth.predicts
        display(Card("This one is true:" if holds else "Myth busted:", f"“{myth.claim}”", "info"))
    if chosen == question.answer:
        show(Card("You called it.", "", "good").bundle())
    elif chosen in question.options:
        mistake = question.options[chosen].why
        show(Card(f"You predicted ({chosen}).", mistake, "warn").bundle())
