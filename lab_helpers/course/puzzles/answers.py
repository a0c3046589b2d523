"""Reading an answer that was typed, or sent by a board."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import cycle

from lab_helpers.course.puzzles.forms import (
    FINISHES,
    NONE,
    NOW,
    STAYS,
    STUCK,
    Keys,
    PuzzleForm,
    WhetherItFinishes,
    WhichChange,
    WhichPodsGo,
)
from lab_helpers.errors import SchedlabError

LAB_ANSWER = "lab.answer"
_ROLLOUT_WORDS = {"true": FINISHES, "yes": FINISHES, "false": STUCK, "no": STUCK}
_FATE_WORDS = {"0": NOW, "at once": NOW, "never": STAYS, "none": STAYS, "stay": STAYS}


def read_answer(form: PuzzleForm, *given: object, verb: str = LAB_ANSWER) -> Keys:
    """From keys, in strings or lists; or from a dict that gives each pod its fate.

    `verb` is what the learner called, for the example in an error.
    """
    known = {key for group in form.groups for key in group.options}
    keys = set()
    for word in _words(given):
        guesses = (word, f"node-{word}", _ROLLOUT_WORDS.get(word))
        if not (key := next((guess for guess in guesses if guess in known), None)):
            raise _refusal(form, verb, f"{word!r} is not an answer to this puzzle.")
        keys.add(key)
    for group in form.groups:
        chosen = keys & group.options.keys()
        subject = f" for `{group.title}`" if len(form.groups) > 1 else ""
        if not chosen:
            raise _refusal(form, verb, f"There is no answer{subject} yet.")
        if len(chosen) > 1 and (NONE in chosen or not group.is_multiple):
            raise _refusal(
                form, verb, f"{' and '.join(map(repr, sorted(chosen)))} can't both be true."
            )
    return frozenset(keys)


def example_answer(form: PuzzleForm, verb: str = LAB_ANSWER) -> str:
    """It has the shape of an answer, whatever the right one is."""
    if isinstance(form, WhichPodsGo):
        fates = zip(form.groups, cycle([f'"{NOW}"', *map(str, form.delays[:1]), f'"{STAYS}"']))
        return f"{verb}({', '.join(f'{group.title}={fate}' for group, fate in fates)})"
    if isinstance(form, WhetherItFinishes):
        return f'{verb}("{FINISHES}")'
    return f"{verb}(1)" if isinstance(form, WhichChange) else f'{verb}("node-a1", "node-b1")'


def _choices(form: PuzzleForm) -> str:
    keys = [key.rpartition("=")[2] for key in form.groups[0].options]
    return ", ".join(key if key.isdigit() else f'"{key}"' for key in keys)


def _refusal(form: PuzzleForm, verb: str, problem: str) -> SchedlabError:
    return SchedlabError(
        f"{problem} Answer as in `{example_answer(form, verb)}`, with any of: {_choices(form)}."
    )


def _words(given: object) -> Iterator[str]:
    if isinstance(given, Mapping):
        for name, fate in given.items():
            word = re.sub(r"^(after )?(\d+)(\.0)? ?s?$", r"\2", str(fate).strip().lower())
            yield f"{name}={_FATE_WORDS.get(word, word)}"
    elif isinstance(given, Iterable) and not isinstance(given, str):
        for item in given:
            yield from [NONE] if item in ([], set(), ()) else _words(item)
    else:
        yield from str(given).lower().replace(",", " ").split()
