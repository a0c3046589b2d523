"""What a card shows of its last button: the step under way, and then what came of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from lab_helpers.errors import SchedlabError
from lab_helpers.notebook.cards import Card
from lab_helpers.reporting import hearing


@dataclass
class ButtonWork:
    refresh: Callable[[], object] = lambda: None  # draws the card again
    step: str = ""
    # These two hold until the next press.
    problem: Card | None = None
    told: tuple[str, ...] = ()

    @contextmanager
    def under_way(self) -> Iterator[None]:
        """A button has no cell to show an error in, so the card keeps it."""
        self.forget()
        with hearing() as told:
            try:
                yield
            except SchedlabError as error:
                self.problem = Card("That did not work.", str(error), "warn")
            except KeyboardInterrupt:
                self.problem = Card("Stopped.", "Press the button again when you are ready.")
            finally:
                self.step, self.told = "", tuple(told)

    def report(self, step: str) -> None:
        if step != self.step:
            self.step = step
            self.refresh()

    def forget(self) -> None:
        self.problem, self.told = None, ()
