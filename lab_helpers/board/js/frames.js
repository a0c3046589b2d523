// A frame arrives as a base and what differs from it: see frames.py. A node or a pod that is still
// as the base has it stays the same object, which tells a redraw that it can be skipped.

export class Frames {
  #baseText;
  #changesText;
  #base;

  /** Whether the feed had news. */
  follow(feed) {
    const [baseText, changesText] = [feed.get("base"), feed.get("changes")];
    if (baseText === this.#baseText && changesText === this.#changesText) return false;
    if (baseText !== this.#baseText) this.#base = JSON.parse(baseText);
    [this.#baseText, this.#changesText] = [baseText, changesText];
    const { gone, ...changes } = JSON.parse(changesText);
    const merged = (part, key) => {
      const stale = new Set([...gone[part], ...changes[part].map((view) => view[key])]);
      return [...this.#base[part].filter((view) => !stale.has(view[key])), ...changes[part]];
    };
    const nodes = merged("nodes", "name").sort((a, b) => (a.name < b.name ? -1 : 1));
    this.current = { ...changes, nodes, pods: merged("pods", "uid") };
    return true;
  }
}
