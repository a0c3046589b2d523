"""The site's pages, and the scripts and styles that they share."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote

from lab_helpers import material, notebook
from lab_helpers.board.recording import as_text
from lab_helpers.board.sources import MODULES, STYLES
from lab_helpers.cluster.install.programs import KUBERNETES_VERSION
from lab_helpers.course.cells import pictures_of
from lab_helpers.course.definitions import LabDefinition
from lab_helpers.course.puzzles.topics import LEVELS, TOPICS
from lab_helpers.course.try_it_words import instructions
from lab_helpers.notebook.questions import prediction_card
from lab_helpers.site.blocks import blocks_of
from lab_helpers.site.lab_recording import RecordedLab
from lab_helpers.site.links import PRACTICE, REFERENCE_PAGES, SiteLinks, page_name
from lab_helpers.site.outputs import shown_outputs
from lab_helpers.text.documents import anchor_of, code_cell, code_changes, document
from lab_helpers.text.markup import render

Files = dict[str, bytes]  # by their path in the site

_ASSETS = Path(__file__).with_name("assets")
_CARD_STYLES = Path(notebook.__file__).with_name("labextension") / "modules" / "card.css"


class SitePages:
    def __init__(self, labs: Sequence[LabDefinition]) -> None:
        """`labs` are all that have a page, in their order."""
        self.links = SiteLinks([lab.id for lab in labs])
        self._labs = [lab for lab in labs if lab.id != PRACTICE]

    def lab(self, recorded: RecordedLab) -> Files:
        lab = recorded.lab
        pictures = {name: f"pictures/{lab.id}/{name}" for name in pictures_of(lab)}
        later = self._labs[[each.id for each in self._labs].index(lab.id) + 1 :]
        page = self._page(
            "lab",
            lab.heading,
            lab=lab,
            recorded=recorded,
            blocks=list(blocks_of(recorded)),
            next_lab=next(iter(later), None),
            document=partial(
                document,
                relink=self.links.to,
                repicture=lambda path: quote(pictures.get(unquote(path), "")),
            ),
            code_cell=code_cell,
            code_changes=code_changes,
            shown_outputs=shown_outputs,
            prediction_card=prediction_card,
            instructions=instructions,
            anchor_of=anchor_of,
        )
        files = {pictures[name]: path.read_bytes() for name, path in pictures_of(lab).items()}
        return recorded.files | files | {page_name(lab.id): page}

    def practice(self, entries: list[dict[str, object]]) -> Files:
        found = {entry["topic"] for entry in entries}
        topics = {name: topic for name, topic in TOPICS.items() if name in found}
        values = {"entries": as_text(entries), "count": len(entries), "levels": LEVELS}
        return {page_name(PRACTICE): self._page("practice", "Practice", topics=topics, **values)}

    def front(self, cue: str) -> Files:
        """With all that belongs to no lab."""
        files = {"index.html": self._page("front", "", cue=cue, labs=self._labs)}
        for name, title in REFERENCE_PAGES.items():
            text = (material.DOCS / f"{name}.md").read_text(encoding="utf-8")
            html = document(text, self.links.to, lambda _path: None)
            files[f"{name}.html"] = self._page("reference", title, html=html)
        files |= {f"assets/board/{name}": code.encode() for name, code in MODULES.items()}
        files["assets/board.css"] = STYLES.encode()
        shared = [*_ASSETS.iterdir(), _CARD_STYLES]
        return files | {f"assets/{file.name}": file.read_bytes() for file in shared}

    def _page(self, template: str, title: str, **values: object) -> bytes:
        return render(
            f"site/templates/{template}.html",
            title=title,
            kubernetes=KUBERNETES_VERSION,
            has_practice=PRACTICE in self.links.labs,
            reference_pages=REFERENCE_PAGES,
            link_to=lambda lab: quote(page_name(lab)),
            **values,
        ).encode()
