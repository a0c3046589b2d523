// Nodes and pods share one tab stop, so that Tab gets past five thousand of them in one press.

/** Lets Tab reach the stop with this id or, if it has gone, the first. */
export function placeTabStop(root, id) {
  const stop =
    root.querySelector(`[data-stop="${CSS.escape(id)}"]`) ?? root.querySelector("[data-stop]");
  root.querySelector("[data-stop][tabindex='0']")?.setAttribute("tabindex", -1);
  stop?.setAttribute("tabindex", 0);
  return stop;
}

/** Left and right go through everything, up and down from node to node. */
export function moveFocus(root, event) {
  const stops = [...root.querySelectorAll("[data-stop]")];
  const index = stops.indexOf(event.target);
  if (index < 0) return;
  const beginsPlace = (stop) => stop.matches(".sl-node-name, .sl-tray .sl-pod:first-child");
  const target = {
    ArrowRight: stops[index + 1],
    ArrowLeft: stops[index - 1],
    ArrowDown: stops.slice(index + 1).find(beginsPlace),
    ArrowUp: stops.slice(0, index).findLast(beginsPlace),
    Home: stops[0],
    End: stops.at(-1),
  };
  if (!(event.key in target)) return;
  event.preventDefault();
  target[event.key]?.focus();
}

/**
 * JupyterLab takes plain keys as commands even inside an output: arrows leave the cell, and
 * "d d" in a drop-down deletes it. Keep those, and let Shift+Enter, Ctrl+S and the like through.
 */
export function keepPlainKeys(root, signal) {
  const decide = (event) => {
    const command = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
    // On the focused element itself: JupyterLab's shortcuts match it before any ancestor is asked.
    if (root.contains(event.target)) {
      event.target.toggleAttribute("data-lm-suppress-shortcuts", !command);
    }
  };
  window.addEventListener("keydown", decide, { capture: true, signal });
}
