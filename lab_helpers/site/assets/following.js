// The board shows the cluster as it was after the last cell that the reader has scrolled to.
import { load } from "./stage.js";

const READING_LINE = 0.62; // of the height that the board leaves free

const cueOf = (marker) => JSON.parse(marker.dataset.cue);
export const isBefore = (a, b) => Boolean(a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING);

export class Follower {
  #reached = null;
  #held = () => false;
  #frame = 0;

  constructor(main, stage, beside) {
    Object.assign(this, { main, stage, beside });
    for (const type of ["scroll", "resize"]) addEventListener(type, this.#schedule, { passive: true });
    this.#follow();
  }

  /** Shows what the reader asked for with `button`. It stays until they scroll to a cell outside `button` to `end`. */
  hold(cue, button, end = button, again = false) {
    this.#reached = this.#markerAtTheLine();
    this.#held = (marker) => isBefore(button, marker) && !isBefore(end, marker);
    this.#mark(end);
    return this.stage.show(cue, { plays: true, again });
  }

  get #markers() {
    return [...this.main.querySelectorAll("[data-cue]")].filter((marker) => !marker.closest("[hidden]"));
  }

  #markerAtTheLine() {
    const { top, left } = this.beside.getBoundingClientRect();
    const line = (left > 0 ? innerHeight : top) * READING_LINE;
    const markers = this.#markers;
    return markers.findLast((marker) => marker.getBoundingClientRect().top < line) ?? markers[0];
  }

  #schedule = () => {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#follow());
  };

  #follow() {
    const [before, marker] = [this.#reached, this.#markerAtTheLine()];
    if (!marker || marker === before) return;
    this.#reached = marker;
    if (this.#held(marker)) return;
    this.#held = () => false;
    this.#mark(marker);
    const cue = cueOf(marker);
    this.stage.show(cue, { plays: Boolean(before) && isBefore(before, marker) });
    const next = this.#markers.find((each) => isBefore(marker, each) && cueOf(each).clip !== cue.clip);
    if (next) load(cueOf(next).clip).catch(() => {}); // ahead of time; a failure is told when it is needed
  }

  #mark(element) {
    this.main.querySelector("[data-on-board]")?.removeAttribute("data-on-board");
    element.closest(".cell, details")?.setAttribute("data-on-board", "");
  }
}
