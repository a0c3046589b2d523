"""Asking for a prediction, and showing what the cluster made of it."""

from dataclasses import dataclass

from IPython.display import display

from lab_helpers.course.definitions import Question
from lab_helpers.course.progress import Progress
from lab_helpers.course.session import Observation
from lab_helpers.notebook.cards import Card, faint, show
from lab_helpers.text.markup import render


def _option(question: Question, key: str) -> str:
    return f"({key}) {question.options[key].says}"


@dataclass(frozen=True)
class QuestionCard:
    """Buttons record the choice. No cell waits for one, since clicks wait for a running cell."""

    lab: str
    question: Question
    progress: Progress

    @property
    def text(self) -> str:
        options = (f"  {_option(self.question, key)}" for key in self.question.options)
        return "\n".join([f"Predict: {self.question.ask}", *options])

    def html(self) -> str:
        record = self.progress.of(self.lab, "predictions").get(self.question.name, {})
        chosen = record.get("choice")
        return render("notebook/templates/question.html", question=self.question, chosen=chosen)

    def press(self, button: str) -> None:
        if button in self.question.options:
            self.progress.record_choice(self.lab, self.question.name, button)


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
