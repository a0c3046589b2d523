"""Reading a site that has been built."""

import gzip
import json
import re
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

PHONE = {"width": 360, "height": 740}


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links, self.loads = set(), set(), set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.ids.add(found.get("id"))
        (self.links if tag == "a" else self.loads).update(
            found[name] for name in ("href", "src") if name in found
        )
        self.loads |= {
            json.loads(found[n])["clip"] for n in ("data-cue", "data-play") if n in found
        }
        self.loads |= {entry["file"] for entry in json.loads(found.get("data-puzzles", "[]"))}


def broken_links(site):
    pages = {path.name: Page(path) for path in site.glob("*.html")}
    for name, page in pages.items():
        for address in sorted(page.links | page.loads):
            parts = urlsplit(address)
            file = unquote(parts.path) or name
            if parts.scheme == "data" or (parts.scheme == "https" and address not in page.loads):
                continue
            is_relative = not (parts.scheme or parts.netloc or file.startswith(("/", "..")))
            if not (is_relative and (site / file).is_file()):
                yield f"{name}: {address}"
            elif parts.fragment and unquote(parts.fragment) not in pages[file].ids:
                yield f"{name}: {address} has no such place"
    for file in site.glob("recordings/practice/*-*.json"):
        puzzle = json.loads(file.read_bytes())
        if not (site / puzzle["cue"]["clip"]).is_file():
            yield f"{file.name} has no recording"
        for link in {grade["lesson"]["link"] for grade in puzzle["grades"]}:
            page, _, place = link.partition("#")
            if page not in pages or place not in pages[page].ids:
                yield f"{file.name}: {link}"


def compressed_size(site, page):
    """With every script and picture, and the recording of every scene and answer."""
    loads = (name for name in Page(site / page).loads if not re.match("data:", name))
    files = {site / page, *(site / unquote(name) for name in loads), *site.glob("assets/**/*.*")}
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
