"""A browser for the `site` that a test file builds."""

from contextlib import closing
from urllib.parse import quote

import pytest

from scripts.jupyter_driver import LAPTOP, BoardPage, chromium
from tests.board.static_site import serving


@pytest.fixture(scope="module")
def host(site):
    with serving(site.parent) as address, chromium() as browser:
        yield browser, f"{address}{quote(site.name)}/"


@pytest.fixture
def visit(host):
    """Opens pages, and fails on any error, and on any request that leaves the site."""
    (browser, address), problems = host, []

    def open_page(name, size=LAPTOP):
        page = context.new_page()
        page.set_viewport_size(size)
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.goto(address + name)
        return page, BoardPage(page.locator("body"))

    with closing(browser.new_context()) as context:
        context.add_init_script("localStorage.setItem('schedlab:pace', 'off')")
        context.on(
            "request", lambda r: r.url.startswith((address, "data:")) or problems.append(r.url)
        )
        yield open_page
    assert problems == []
