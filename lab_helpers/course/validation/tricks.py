"""Ways to guess a prediction with no understanding, and whether one of them works."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from lab_helpers.course.definitions import Question

Trick = Callable[[Question], set[str]]  # the options that it would guess among

_LEAST_GAIN = 2  # right answers more than chance; less is no use to a guesser
_SOMETHING_GOES_WRONG = frozenset(
    {
        *("stuck", "sticks", "pending", "wait", "waits", "waiting", "blocked", "error"),
        *("no", "not", "none", "never", "neither", "nothing", "nowhere"),
        *("refuses", "refused", "rejects", "rejected", "fails", "failed"),
    }
)
_A_SURPRISE = frozenset({"still", "but", "although", "yet", "anyway", "even"})


def working_tricks(questions: Sequence[Question], deviations: float = 2) -> Iterator[str]:
    """Those that beat chance by more than this many standard deviations."""
    for name, trick in _tricks(questions):
        for verb, guess in (("pick", trick), ("avoid", partial(_others, trick))):
            right = chance = variance = 0.0
            for question in questions:
                size, picked = len(question.options), guess(question) or set(question.options)
                right += (question.answer in picked) / len(picked)
                chance += 1 / size
                variance += 1 / (size * len(picked)) - 1 / size**2
            gain = round(right - chance, 6)
            if gain >= _LEAST_GAIN and gain > deviations * math.sqrt(variance):
                yield (
                    f"to {verb} {name} gets {right:.1f} of {len(questions)} predictions right, "
                    f"and chance gets {chance:.1f}"
                )


def _tricks(questions: Sequence[Question]) -> Iterator[tuple[str, Trick]]:
    for name, index in (("first", 0), ("second", 1), ("last", -1)):
        yield f"the {name} option", partial(_at, index)
    yield "the longest option", partial(_best, lambda _, says: len(says))
    yield "the shortest option", partial(_best, lambda _, says: -len(says))
    yield "the option of middle length", _of_middle_length
    yield "the option most like the question", partial(_best, _echo)
    yield "the option most like the others", partial(_best, _likeness)
    yield "an option in which something goes wrong", partial(_having, _SOMETHING_GOES_WRONG)
    yield "an option that sounds like a surprise", partial(_having, _A_SURPRISE)
    used = {
        word for q in questions for option in q.options.values() for word in _words(option.says)
    }
    for word in sorted(used):
        yield f"an option with `{word}`", partial(_having, frozenset([word]))


def _others(trick: Trick, question: Question) -> set[str]:
    return set(question.options) - trick(question)


def _at(index: int, question: Question) -> set[str]:
    return set(list(question.options)[index:][:1])


def _best(score: Callable[[Question, str], float], question: Question) -> set[str]:
    scores = {key: score(question, option.says) for key, option in question.options.items()}
    return {key for key in scores if scores[key] == max(scores.values())}


def _of_middle_length(question: Question) -> set[str]:
    lengths = {key: len(option.says) for key, option in question.options.items()}
    ends = (min(lengths.values()), max(lengths.values()))
    return {key for key in lengths if lengths[key] not in ends}


def _echo(question: Question, says: str) -> float:
    return len(_words(says) & _words(question.ask))


def _likeness(question: Question, says: str) -> float:
    """Wrong options are often made by changing one part of the right one."""
    others = (option.says for option in question.options.values() if option.says != says)
    return sum(len(_words(says) & _words(other)) for other in others)


def _having(words: frozenset[str], question: Question) -> set[str]:
    return {key for key, option in question.options.items() if words & _words(option.says)}


def _words(text: str) -> set[str]:
    return set(re.findall(r"[\w'-]+|[,:;]", text.lower()))
