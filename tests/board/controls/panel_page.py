"""js/controls.js in Chromium, with no JupyterLab. The test carries each message and each view."""


class PanelPage:
    def __init__(self, page, hand):
        self.page = page
        self.hand = hand
        self.started = []  # the titles of the actions
        page.reload()
        page.wait_for_function("window.controls")
        self.show()

    def show(self, view=None, blocked=""):
        self.page.evaluate("([v, b]) => controls.show(v, b)", [view or self.hand.view, blocked])

    def take_messages(self):
        return self.page.evaluate("outbox.splice(0)")

    def deliver(self, messages):
        titles = [self.hand.panel.receive(message, self.hand.snapshot) for message in messages]
        self.started += filter(None, titles)

    def exchange(self):
        """Until the page has nothing more to say."""
        while messages := self.take_messages():
            self.deliver(messages)
            self.show()

    def finish(self):
        self.exchange()
        self.hand.finish()
        self.show()

    def open(self, control, fields=()):
        self.page.get_by_role("tab", name=control, exact=True).click()
        self.exchange()
        self.fill(fields)

    def fill(self, fields):
        for label, text in dict(fields).items():
            field = self.field(label)
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=text)
            else:
                field.fill(text)
            self.exchange()

    def field(self, label):
        return self.page.get_by_label(label, exact=True).and_(self.page.locator("input, select"))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def text(self, selector):
        return self.page.locator(selector).first.inner_text()
