"""Does on the page what a Try it's instructions say."""

from playwright.sync_api import expect

from lab_helpers.course.try_it_words import AIM_LABELS, CLICK, NEW_RULE


def take_action(board, action):
    panel = board.control_panel
    board.open(action.open)
    for label in set(AIM_LABELS) & set(action.set):
        _aim(board, label, action.set[label])
    if action.remove_rule:
        _rule(board, action.remove_rule).get_by_title("Remove", exact=True).click()
    if action.rule == NEW_RULE:
        before = panel.locator(".sl-rule").count()
        board.button("+ Add rule").click()
        expect(panel.locator(".sl-rule")).to_have_count(before + 1)
    elif action.rule:
        _rule(board, action.rule).get_by_role("button").first.click()
        expect(_rule(board, action.rule).locator("[aria-pressed=true]")).to_be_visible()
    for label, value in action.set.items():
        if value == CLICK:
            board.button(label).or_(panel.get_by_text(label, exact=True)).click()
        elif label not in AIM_LABELS:
            board.fill({label: value})
    if action.press:
        panel.get_by_role("button", name=action.press, exact=True).click()


def _rule(board, number):
    return board.control_panel.locator(".sl-rule").nth(number - 1)


def _aim(board, label, target):
    if not isinstance(target, dict):
        board.fill({label: target})
    elif "pod_of" in target:
        board.pods(target["pod_of"], on=target.get("node")).first.click()
        board.tab("Controls")
    else:
        pod = board.pods(target["node_of"]).first
        board.fill({label: pod.evaluate("pod => pod.closest('[data-node]').dataset.node")})
