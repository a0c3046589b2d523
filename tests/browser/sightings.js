// Notes every chip whenever the board changes, since a test would miss what lasts only a moment.
(board) => {
  board.watcher?.disconnect();
  board.sightings = [];
  const look = () => {
    for (const chip of board.querySelectorAll("[data-pod], [data-ghost]")) {
      board.sightings.push({
        pod: chip.dataset.pod ?? chip.dataset.ghost,
        node: chip.closest("[data-node]")?.dataset.node ?? null,
        text: chip.textContent,
        flying: chip.getAnimations().some((motion) => !(motion instanceof CSSAnimation)),
      });
    }
  };
  board.watcher = new MutationObserver(look);
  board.watcher.observe(board, { subtree: true, childList: true, attributes: true });
}
