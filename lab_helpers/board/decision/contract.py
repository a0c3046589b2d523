"""What the board draws of a decision. It is JSON."""

from typing import Literal, NotRequired, TypedDict


class MessagePart(TypedDict):
    text: str  # the parts, joined, are the scheduler's own words
    nodes: list[str]  # empty for glue, and for a part that we can't tie with certainty


class DecisionStep(TypedDict):
    phase: Literal["queue", "filter", "score", "bind", "message"]
    title: str
    text: str  # backticks mark code
    passed: NotRequired[list[str]]  # the filters just before this one that dropped no node
    out: NotRequired[dict[str, str]]  # the nodes that drop out here, each with a short reason
    points: NotRequired[dict[str, int]]  # by node; over all steps they add up to its logged total
    chosen: NotRequired[str]
    message: NotRequired[list[MessagePart]]  # in the last step; empty if there is no message


class Decision(TypedDict):
    steps: list[DecisionStep]
