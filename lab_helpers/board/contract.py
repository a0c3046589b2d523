"""What the board draws: a frame of the cluster, and an inspection of one pod. Both are JSON.

mypy holds the Python to this file, and tests/board/test_contract.py the JavaScript and the CSS.
"""

from typing import Literal, NotRequired, TypedDict

from lab_helpers.model.pod_state import PodState

Effect = Literal["NoSchedule", "PreferNoSchedule", "NoExecute"]
StoryStepKind = Literal["cause", "created", "waiting", "placed", "gone"]


class TaintView(TypedDict):
    text: str  # `key=value`
    effect: Effect


class Meter(TypedDict):
    name: str
    share: float  # requested, of what is allocatable
    text: str


class NodeView(TypedDict):
    name: str
    labels: dict[str, str]
    taints: list[TaintView]
    ready: bool
    cordoned: bool
    stopped: bool
    simulated: bool
    resources: list[Meter]


class PodView(TypedDict):
    uid: str
    name: str
    stem: str  # its workload's name
    suffix: str
    workload: str  # an id
    node: str | None
    state: PodState
    order: str  # a key to sort by
    system: NotRequired[bool]  # left out unless set, since a frame may hold thousands of pods
    revision: NotRequired[int]
    note: NotRequired[str]


class WorkloadView(TypedDict):
    id: str
    kind: str
    name: str
    system: bool
    colour: int | None  # one of css/theme.css; a system workload has none
    ready: int
    wanted: int
    revision: int | None


class SpreadView(TypedDict):
    workload: str  # an id
    key: str
    counts: dict[str, int]  # by domain
    minimum: int
    skew: int
    maxSkew: int
    note: str


class ClusterView(TypedDict):
    compact: bool
    nodes: list[NodeView]
    labels: list[str]  # the keys that are worth showing
    pods: list[PodView]
    workloads: list[WorkloadView]
    spreads: list[SpreadView]


class StoryStep(TypedDict):
    kind: StoryStepKind
    text: str


class Story(TypedDict):
    id: int
    at: float  # seconds since 1970, by the kernel's clock
    system: bool
    steps: list[StoryStep]


class TimelineView(TypedDict):
    timeline: list[Story]
    replaces: dict[str, str]  # by pod UID: the name of the pod that it replaces
    departures: dict[str, str]  # by pod UID: how it went, such as "evicted"


class Deadline(TypedDict):
    at: float
    exact: bool  # or else an upper bound


class Frame(ClusterView, TimelineView):
    deadlines: dict[str, Deadline]  # by pod UID: when its toleration runs out
    connected: bool


class NodeInspection(TypedDict):
    reasons: list[str]  # none if the node would take the pod
    rules: str  # nodes that fail the same rules are told of together
    scores: NotRequired[list[int]]  # what every node got, then the points from each of `plugins`
    total: NotRequired[int]


class Inspection(TypedDict):
    uid: str
    name: str
    node: str | None
    headline: str
    notes: list[str]
    nodes: dict[str, NodeInspection]
    plugins: list[str]  # those whose scores differ from node to node
