"""Uses a control panel through its messages, as the page does, with no browser."""

from types import SimpleNamespace

from lab_helpers.board.controls.panel import ControlPanel
from lab_helpers.kube.settle import settle
from lab_helpers.kube.waiting import poll
from lab_helpers.model.snapshot import Snapshot


def host_of(cluster):
    """For tests that need no lab. With no cluster, a panel can show commands but not run them."""
    return SimpleNamespace(cluster=cluster, require_hold=lambda: None)


class Hand:
    """The panel sees `snapshot`, which lags behind the cluster until `catch_up`."""

    def __init__(self, host, snapshot=None, workload=None):
        self.host = host
        self.panel = ControlPanel(host, ["all"], workload, lambda: None)
        self.snapshot = snapshot
        self.deadlines = {}
        if snapshot is None:
            self.catch_up()

    def catch_up(self):
        self.snapshot = Snapshot(settle(self.host.cluster.kube).objects())

    @property
    def view(self):
        return self.panel.view(self.snapshot, self.deadlines)

    @property
    def form(self):
        return self.view["form"]

    @property
    def preview(self):
        return "\n".join(line["text"] for line in self.form["preview"])

    @property
    def outcome(self):
        outcome = self.form.get("outcome")
        return outcome and f"{outcome['tone']}: {outcome['text']}"

    @property
    def rules(self):
        return [(rule["text"], rule["state"]) for rule in self.form["builder"]["rules"]]

    def send(self, **message):
        view = self.view
        whole = {"panel": view["panel"], "control": view["form"]["control"]} | message
        return self.panel.receive(whole, self.snapshot)

    def open(self, control, fields=()):
        self.send(type="open", control=control)
        self.fill(fields)

    def fill(self, fields):
        """By label. A list's entry is named by its text."""
        for label, text in dict(fields).items():
            field = self.field(label)
            assert field["enabled"], label
            if field["kind"] == "choice":
                text = {option["text"]: option["value"] for option in field["options"]}[text]
            self.edit(field["name"], field["value"] if field["kind"] == "button" else str(text))

    def edit(self, field, value):
        self.send(type="edit", field=field, value=value)

    def field(self, label):
        form = self.form
        [field] = (f for f in [form.get("aim"), *form["fields"]] if f and f["label"] == label)
        return field

    def shown(self, label):
        field = self.field(label)
        texts = {o["value"]: o["text"] for o in field["options"] if field["kind"] == "choice"}
        return texts.get(field["value"], field["value"])

    def add_rule(self, fields=()):
        self.edit("add", self.form["builder"]["nextId"])
        self.fill(fields)

    def on_rule(self, verb, index):
        """`rule` opens it. The others are `remove` and `restore`."""
        self.edit(verb, self.form["builder"]["rules"][index]["id"])

    def action(self, button):
        [action] = (action for action in self.form["actions"] if action["button"] == button)
        return action

    def click(self, button):
        """The message that a click would send now."""
        view = self.view
        shown = {"command": self.action(button)["command"], "target": view["form"]["target"]}
        return {"type": "press", "button": button, "turn": view["turn"]} | shown

    def result(self):
        """The result line, once the action has ended."""
        poll(lambda: not (self.outcome or "").startswith("busy"), "the action")
        return self.outcome

    def finish(self):
        result = self.result()
        self.catch_up()
        return result

    def press(self, button):
        assert self.send(**self.click(button)), self.outcome
        return self.finish()
