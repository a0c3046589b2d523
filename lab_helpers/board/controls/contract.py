"""What js/controls.js draws, as JSON, and the messages that it sends back.

Every message has `panel` (the view's), `sender` and `number` (see `heard`), and a `type`:

- `open`: `control`
- `edit`: `control`, `field`, `value`
- `press`: `control`, `button`, and the `command`, `target` and `turn` that were on the screen
"""

from typing import Literal, NotRequired, TypedDict

from lab_helpers.text.differences import LineChange

FieldKind = Literal["text", "number", "choice", "button"]
RuleState = Literal["same", "changed", "added", "removed"]
OutcomeTone = Literal["busy", "done", "refused"]
PreviewTone = Literal["note", "warning", "impact"]


class OptionView(TypedDict):
    value: str
    text: str


class FieldView(TypedDict):
    name: str
    label: str
    kind: FieldKind  # a button sends its value when it is clicked
    value: str
    options: list[OptionView]  # for a text, these are suggestions
    hint: str  # what an empty text means, or what a button shows
    enabled: bool


class RuleView(TypedDict):
    id: str
    text: str
    state: RuleState
    open: bool


class DifferenceLine(TypedDict):
    change: LineChange
    text: str


class RulesView(TypedDict):
    rules: list[RuleView]
    nextId: str  # the value of an `add` edit
    difference: list[DifferenceLine]


class ActionView(TypedDict):
    button: str
    command: str
    ready: bool
    harms: bool


class PreviewLine(TypedDict):
    tone: PreviewTone
    text: str  # `backticks` mark code
    seconds: NotRequired[float]  # the page counts these down after the text


class OutcomeView(TypedDict):
    tone: OutcomeTone
    text: str


class FormView(TypedDict):
    control: str  # its title
    aim: NotRequired[FieldView]
    target: str  # differs for a new object of the same name
    fields: list[FieldView]
    picks: NotRequired[list[OptionView]]  # what the target has now; a `pick` edit fills the fields
    builder: NotRequired[RulesView]
    actions: list[ActionView]
    preview: list[PreviewLine]
    outcome: NotRequired[OutcomeView]


class PanelView(TypedDict):
    panel: str  # differs for each ControlPanel
    heard: dict[str, int]  # by sender: the number of its last message that this view reflects
    turn: int  # how many actions have started
    tabs: list[str]
    form: NotRequired[FormView]
    threatened: list[str]  # the UIDs of the pods that the first button would harm
    node: str  # the one node that the open control aims at, if any
    aimsAtPod: bool
