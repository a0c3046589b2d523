"""Where a link of a notebook or a doc leads on the site."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urlsplit

PRACTICE = "practice"
REFERENCE_PAGES = {
    "glossary": "Glossary",
    "messages": "From message to cause",
    "choosing": "Choosing a mechanism",
    "myths": "Myths",
}


def page_name(lab: str) -> str:
    return f"{lab}.html" if lab == PRACTICE else f"lab-{lab}.html"


@dataclass(frozen=True)
class SiteLinks:
    labs: Collection[str]  # the ids of those that have a page

    RUN = "index.html#run"

    def to(self, link: str) -> str | None:
        """None if the site has no such page."""
        parts = urlsplit(link)
        if parts.scheme or parts.netloc or not parts.path:
            return link
        file = PurePosixPath(unquote(parts.path))
        place = f"#{parts.fragment}" if parts.fragment else ""
        if file.suffix == ".md" and file.stem in REFERENCE_PAGES:
            return f"{file.stem}.html"
        if file.suffix == ".ipynb" and file.stem in self.labs:
            return quote(page_name(file.stem)) + place
        return "index.html" if file.name == "00-welcome.ipynb" else None
