"""A card of the exam: a template, what it shows, and what its buttons do."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from lab_helpers.model.objects import Obj
from lab_helpers.notebook.button_work import ButtonWork
from lab_helpers.reporting import OnProgress
from lab_helpers.text.markup import render


@dataclass
class ExamCard:
    """A button named `finish?` only asks. The template then offers `finish`, and a way back."""

    template: str
    values: Callable[[], Obj]
    actions: Mapping[str, Callable[[OnProgress], object]] = field(default_factory=dict)
    work: ButtonWork = field(default_factory=ButtonWork)
    _asking: str = ""

    def html(self) -> str:
        template = f"notebook/templates/{self.template}.html"
        values = {"asking": self._asking, "work": self.work, "step": self.work.step}
        return render(template, **values, **self.values())

    def press(self, button: str) -> None:
        self._asking = button.removesuffix("?") if button.endswith("?") else ""
        with self.work.under_way():
            if action := self.actions.get(button):
                self.work.report("One moment")
                action(self.work.report)

    def forget(self) -> None:
        self._asking = ""
        self.work.forget()
