// Pods never move between nodes, and the board must not suggest that they do. The one flight is
// that of a pod that the scheduler binds: from the tray to its node.

const FLIGHT = { duration: 500, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const MOST_FLIGHTS = 40;

/** Whoever has turned the pacing off wants each picture at once. */
export function isStill(player) {
  return player.pace === "off" || matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function withFlights(floor, redraw) {
  const waiting = [...floor.querySelectorAll(".sl-tray [data-pod]")];
  if (waiting.length > MOST_FLIGHTS || floor.closest("[data-still]")) return redraw();
  const starts = waiting.map((chip) => [chip.dataset.stop, chip.getBoundingClientRect()]);
  redraw();
  for (const [uid, from] of starts) {
    const chip = floor.querySelector(`[data-node] [data-stop="${CSS.escape(uid)}"]`);
    if (!chip) continue;
    const [to, zoom] = [chip.getBoundingClientRect(), chip.currentCSSZoom ?? 1];
    const translate = `${(from.left - to.left) / zoom}px ${(from.top - to.top) / zoom}px`;
    chip.animate({ translate: [translate, "0 0"], zIndex: [2, 2] }, FLIGHT);
  }
}
