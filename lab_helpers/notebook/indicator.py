"""Showing what a cell is waiting for."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import copy_context

from IPython.display import display

from lab_helpers.cluster.home import explaining_the_disk
from lab_helpers.course.scorecard import Scorecard, Watch
from lab_helpers.model.objects import Obj
from lab_helpers.notebook.cards import faint, trials_so_far
from lab_helpers.reporting import OnProgress, hearing

_TICK_SECONDS = 0.5  # before the line appears, and between its updates

MakeBoard = Callable[[], tuple[Obj, Callable[[], None]]]  # a display, and what closes it


@contextmanager
def waiting(first_step: str) -> Iterator[OnProgress]:
    """A line that names the step and counts the seconds. What was told meanwhile takes its place.

    nbval sees neither.
    """
    line = display({}, raw=True, display_id=True)
    step, started, finished = first_step, time.monotonic(), threading.Event()

    def report(news: str) -> None:
        nonlocal step
        step = news

    def tick() -> None:
        while line and not finished.wait(_TICK_SECONDS):
            line.update(faint(f"{step}… {time.monotonic() - started:.0f} s"), raw=True)

    # The context tells the kernel which cell the thread's output belongs to.
    ticker = threading.Thread(target=copy_context().run, args=(tick,), daemon=True)
    ticker.start()
    with hearing() as told, explaining_the_disk():
        try:
            yield report
        except KeyboardInterrupt as stop:
            # IPython shows this in place of a traceback, which would bury what was told.
            stop._render_traceback_ = lambda: ["Stopped."]  # type: ignore[attr-defined]
            raise
        finally:
            finished.set()
            ticker.join()
            if line:
                line.update(faint("\n".join(told)) if told else {}, raw=True)
            elif told:  # a program, with no IPython around it
                print(*told, sep="\n", file=sys.stderr)


@contextmanager
def watching_trials(make_board: MakeBoard) -> Iterator[Watch]:
    """From a scorecard's first trial to its last, their names; with no dock, above a board."""
    with ExitStack() as shown:
        show_trials: Watch | None = None

        def watch(scorecard: Scorecard) -> None:
            nonlocal show_trials
            show_trials = show_trials or shown.enter_context(_trials_and_board(make_board))
            show_trials(scorecard)

        yield watch


@contextmanager
def _trials_and_board(make_board: MakeBoard) -> Iterator[Watch]:
    """All of it comes as updates, which nbval skips. What stays is each trial's `this_time`."""
    bundle, close = make_board()
    row, board = (display({}, raw=True, display_id=True) for _ in range(2))
    notes: list[str] = []

    def show_trials(scorecard: Scorecard) -> None:
        notes[:] = [f"{trial.name}: {trial.this_time}." for trial in scorecard if trial.this_time]
        row.update(trials_so_far(scorecard), raw=True)

    try:
        board.update(bundle, raw=True)
        yield show_trials
    finally:
        board.update({}, raw=True)
        row.update(faint(" ".join(["This time:", *notes])) if notes else {}, raw=True)
        close()
