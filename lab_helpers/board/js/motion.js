// Pods never move between nodes, and the board must not suggest that they do. A pod that goes
// fades where it stood; a new one, replacement or not, comes out of the tray.
import { GONE } from "./pod_state.js";

const LINGER_MS = 3000;
const FLIGHT = { duration: 550, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const MOST_FLIGHTS = 40;

/** Remembers, for a moment, which pods came and went between frames. */
export class Traffic {
  #known = null;
  #arrived = new Map();
  #departed = new Map();
  #landed = [];

  notice(frame) {
    const now = performance.now();
    const pods = new Map(frame.pods.map((pod) => [pod.uid, pod]));
    for (const [uid, pod] of this.#known ?? []) {
      if (pods.has(uid) || !pod.node || frame.compact) continue;
      const note = frame.departures[uid] ?? "deleted";
      this.#departed.set(uid, { at: now, pod: { ...pod, state: GONE, note, revision: null } });
    }
    for (const pod of this.#known ? frame.pods : []) {
      const before = this.#known.get(pod.uid);
      if (!before) this.#arrived.set(pod.uid, { at: now });
      if (pod.node && !before?.node) this.#landed.push(pod.uid);
    }
    this.#known = pods;
  }

  /** After time out of sight, what changed meanwhile is no longer news. */
  forget() {
    this.#known = null;
  }

  recent() {
    for (const entries of [this.#arrived, this.#departed]) {
      for (const [uid, { at }] of entries) {
        if (performance.now() - at > LINGER_MS) entries.delete(uid);
      }
    }
    return { fresh: this.#arrived, ghosts: [...this.#departed.values()].map(({ pod }) => pod) };
  }

  /** Run `redraw`, and fly each newly bound pod from the tray to its node. */
  animate(root, redraw) {
    const landed = this.#landed.splice(0);
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (still || !landed.length || landed.length > MOST_FLIGHTS) return redraw();
    const find = (uid) => root.querySelector(`[data-stop="${CSS.escape(uid)}"]`);
    const tray = root.querySelector(".sl-tray .sl-pods");
    const starts = landed.map((uid) => (find(uid) ?? tray).getBoundingClientRect());
    redraw();
    landed.forEach((uid, index) => {
      const element = find(uid);
      if (!element) return;
      const [from, to] = [starts[index], element.getBoundingClientRect()];
      const translate = `${from.left - to.left}px ${from.top - to.top}px`;
      element.animate({ translate: [translate, "0 0"], zIndex: [2, 2] }, FLIGHT);
    });
  }
}
