"""Editing an `%%apply` cell in JupyterLab (embedded)."""

from playwright.sync_api import expect


def test_apply_cells_are_highlighted_as_yaml(notebook):
    editor = notebook.cell(2).locator(".cm-content")
    notebook.type(2, "%%apply\nkind: Pod")
    expect(editor).to_have_attribute("data-language", "yaml")
    notebook.type(2, "kind = 1")
    expect(editor).to_have_attribute("data-language", "python")
