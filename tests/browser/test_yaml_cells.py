"""Editing an `%%apply` cell in JupyterLab (embedded)."""

from playwright.sync_api import expect

# Adds one field to Python's names, so that there is a list to wait for.
ONE_FIELD = """\
%config Completer.use_jedi = False
from IPython.core.completer import SimpleCompletion, context_matcher
field = context_matcher()(lambda _: {"completions": [SimpleCompletion("print: ", type="field")]})
get_ipython().Completer.custom_matchers.append(field)"""


def press(notebook, *keys):
    for key in keys:
        notebook.page.keyboard.press(key)


def expect_lines(notebook, index, *lines):
    """Playwright's own comparison of texts ignores indents."""
    notebook.page.wait_for_function(
        """([cell, text]) => text ===
          [...cell.querySelectorAll(".cm-line")].map((line) => line.textContent).join("\\n")""",
        arg=[notebook.cell(index).element_handle(), "\n".join(lines)],
    )


def suggestions(notebook):
    return notebook.page.locator(".jp-Completer-match:visible")


def take_first(notebook, *offered):
    press(notebook, "Tab")
    expect(suggestions(notebook)).to_have_text(list(offered))
    press(notebook, "Enter")
    expect(suggestions(notebook)).to_have_count(0)


def test_apply_cells_are_highlighted_as_yaml(notebook):
    editor = notebook.cell(2).locator(".cm-content")
    notebook.type(2, "%%apply\nkind: Pod")
    expect(editor).to_have_attribute("data-language", "yaml")
    notebook.type(2, "kind = 1")
    expect(editor).to_have_attribute("data-language", "python")


def test_tab_writes_a_toleration_for_a_taint_of_the_cluster(notebook):
    start = ("%%apply", "kind: Pod", "spec:")
    fields = ("operator:", "value:", "effect:", "tolerationSeconds:")
    notebook.type(2, "\n".join([*start, "  tol"]))
    take_first(notebook, "tolerations:")
    take_first(notebook, "key:", *fields)  # on a new line, after a dash
    notebook.page.keyboard.type("node-role.kubernetes.io/c")
    take_first(notebook, "node-role.kubernetes.io/control-plane")
    press(notebook, "Enter")
    take_first(notebook, *fields)
    take_first(notebook, "Equal", "Exists")
    toleration = ("    - key: node-role.kubernetes.io/control-plane", "      operator: Equal")
    expect_lines(notebook, 2, *start, "  tolerations: ", *toleration)


def test_the_words_of_the_cell_are_not_offered(notebook):
    start = ("%%apply", "metadata: {name: zone-z}", "spec:")
    notebook.type(2, "\n".join([*start, "  nodeSelector:", "    topology.kubernetes.io/zone: z"]))
    take_first(notebook, "zone-a", "zone-b", "zone-c")


def test_tab_indents_an_empty_line_until_it_can_go_no_deeper(notebook):
    start = ("%%apply", "spec:", "  affinity:")
    notebook.type(2, "\n".join([*start, ""]))
    press(notebook, "Tab", "Tab")
    take_first(notebook, "nodeAffinity:", "podAffinity:", "podAntiAffinity:")
    expect_lines(notebook, 2, *start, "    nodeAffinity: ")
    notebook.type(2, "%%apply\nkind: Pod\nspec:\n")
    press(notebook, "Control+Space")
    expect(suggestions(notebook)).to_have_text(["apiVersion:", "metadata:"])
    press(notebook, "Escape")


def test_indents_are_two_spaces_only_while_the_cell_is_yaml(notebook):
    notebook.type(2, "%%scheduler")
    notebook.page.keyboard.type("\nprofiles:  # one\n- plugins:\nscore: {a: b}\n")
    press(notebook, "Backspace", "c", "Shift+Tab", "Enter", "Tab", "-", "Space", "d", "Enter", "e")
    lines = ("  - plugins:", "      score: {a: b}", "  c", "    - d", "    e")
    expect_lines(notebook, 2, "%%scheduler", "profiles:  # one", *lines)

    notebook.type(2, "for unusual in ():")
    notebook.page.keyboard.type("\nunus")
    take_first(notebook, "unusual")
    expect_lines(notebook, 2, "for unusual in ():", "    unusual")


def test_a_cell_far_down_indents_and_gets_no_python_before_open_lab(pages):
    notebook = pages.write("long.ipynb", ONE_FIELD, *["pass"] * 30, "%%apply\nspec:")
    notebook.run(0)
    notebook.reveal(31).locator(".cm-line").last.click()
    notebook.page.keyboard.type("\nprin")
    take_first(notebook, "print:")
    expect_lines(notebook, 31, "%%apply", "spec:", "  print: ")
    notebook.page.close()
    pages.server.stop_kernel("long.ipynb")
