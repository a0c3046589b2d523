"""The card of a "Try it": what to do on the board, and what then happens."""

from lab_helpers.course.definitions import TryIt
from lab_helpers.course.try_it_words import instructions
from lab_helpers.notebook.cards import show
from lab_helpers.text.markup import render


def show_try_it(try_it: TryIt) -> None:
    steps = [(step, instructions(step)) for step in try_it.steps]
    lines = [
        f"{number}. {step.ask} {' '.join(actions).replace('**', '')}"
        for number, (step, actions) in enumerate(steps, start=1)
    ]
    text = "\n".join(["Try it, on the Controls tab of the board:", *lines])
    html = render("notebook/templates/try_it.html", steps=steps)
    show({"text/plain": text, "text/html": html}, compared=text)
