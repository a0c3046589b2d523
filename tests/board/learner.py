"""Uses a board through its widgets, with no browser."""

import html
import re

from lab_helpers.board.display import BoardDisplay
from lab_helpers.board.feed import Feed
from lab_helpers.kube.settle import settle
from lab_helpers.kube.waiting import poll


class Learner:
    def __init__(self, session):
        self.kube = session.cluster.kube
        self.display = BoardDisplay(session, ["all"])
        self.feed = Feed.shared(self.kube)
        self.catch_up()
        self._seen = {story["id"] for story in self.frame["timeline"]}

    @property
    def form(self):
        return self.display.control_panel.form

    @property
    def frame(self):
        return self.feed.publish()

    def catch_up(self):
        """Lets the cluster come to rest, and the board see it."""

        def versions(snapshot):
            kinds = ("Pod", "Deployment", "PodDisruptionBudget")
            found = {o["metadata"]["resourceVersion"] for k in kinds for o in snapshot.of_kind(k)}
            return found, [(n["metadata"].get("labels"), n["spec"]) for n in snapshot.nodes]

        settle(self.kube)
        cache = self.feed.cache
        poll(
            lambda: versions(cache.snapshot()) == versions(self.kube.snapshot()), "the watch cache"
        )
        self.feed.publish()
        self.display.control_panel.refresh()

    def open(self, control, fields=()):
        self.display.control_panel.tabs.value = control
        for label, value in dict(fields).items():
            widget = self.field(label)
            is_choice = isinstance(widget.options if widget.has_trait("options") else 0, dict)
            widget.value = widget.options[value] if is_choice else value
        return self.form.proposal

    def field(self, label):
        shown = (field.widget for field in self.form.control.fields if field.shown)
        return next(widget for widget in shown if widget.description == label)

    def action(self, button):
        return next(action for action in self.form.proposal.actions if action.button == button)

    def press(self, button):
        """Returns what the control then says."""
        self.form.press(self.form.proposal.actions.index(self.action(button)))
        poll(lambda: 'data-tone="busy"' not in self.form.outcome.value, "the action")
        self.catch_up()
        return html.unescape(re.sub("<[^>]*>", "", self.form.outcome.value))

    def stories(self):
        news = (s for s in self.frame["timeline"] if s["id"] not in self._seen and not s["system"])
        return [" → ".join(step["text"] for step in story["steps"]) for story in news]

    def wait_for_story(self, pattern):
        poll(lambda: any(re.search(pattern, story) for story in self.stories()), pattern)
