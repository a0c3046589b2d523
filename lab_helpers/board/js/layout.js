// How groups of nodes share the floor.

export const CONTROL_PLANE = "node-role.kubernetes.io/control-plane";
export const HOSTNAME = "kubernetes.io/hostname";
const COLUMNS = 3;
export const FEW_NODES = 20; // as in view.py. `isCompact` can't tell, since many pods set it too
const CARD_ROWS = 2.5;
const TILES_ACROSS = 9;
const TILE_ROWS = 4;

/**
 * The floor is `across` columns wide, and each group takes its number in `widths`.
 * With `rows`, the groups stand side by side and their nodes line up. Without, they wrap.
 */
export function layoutOf(sizes, isCompact) {
  const total = sizes.reduce((a, b) => a + b, 0);
  if (total > FEW_NODES) return tiled(sizes);
  const widths = sideBySide(sizes);
  const rows = Math.max(1, ...sizes.map((size, index) => Math.ceil(size / widths[index])));
  const isShort = rows <= Math.min(sizes.length, COLUMNS) + 1;
  if (!isCompact && isShort && sizes.length <= COLUMNS + 1) return { across: COLUMNS, widths, rows };
  const across = Math.max(COLUMNS, Math.ceil(total / CARD_ROWS));
  return { across, widths: sizes.map((size) => Math.ceil(size / Math.ceil(size / across))) };
}

/** Spare columns go to the tallest groups. */
function sideBySide(sizes) {
  const widths = sizes.map(() => 1);
  for (let spare = COLUMNS - sizes.length; spare > 0 && sizes.length; spare--) {
    const heights = sizes.map((size, index) => size / widths[index]);
    widths[heights.indexOf(Math.max(...heights))]++;
  }
  return widths;
}

/** Many groups are each as wide as their size needs, so that they pack without gaps. */
function tiled(sizes) {
  if (sizes.length <= COLUMNS) return { across: COLUMNS, widths: sideBySide(sizes) };
  return { across: TILES_ACROSS, widths: sizes.map((size) => Math.max(2, Math.ceil(size / TILE_ROWS))) };
}
