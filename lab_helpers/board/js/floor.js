// Nodes in their groups, and the tray of pods that have no node.
import { h, plural, shortKey } from "./dom.js";
import { layoutOf } from "./layout.js";
import { nodeCard, nodeTile } from "./node_card.js";
import { WAITING } from "./pod_state.js";
import { chips } from "./pods.js";
import { spreadCounts, spreadRows } from "./spread.js";

const TRAY_LIMIT = 60;
const TRAY_CROWD = 6;
const CONTROL_PLANE = "node-role.kubernetes.io/control-plane";

export function floor(scene) {
  const members = Map.groupBy(scene.frame.nodes, (node) => node.labels[scene.groupBy]);
  const unlabelled = members.get(undefined) ?? [];
  members.delete(undefined);
  const groups = [...members].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  // The control plane seldom has the label, and need not take a whole column.
  const aside = unlabelled.find((node) => CONTROL_PLANE in node.labels || unlabelled.length === 1);
  if (unlabelled.some((node) => node !== aside)) groups.push([undefined, unlabelled.filter((node) => node !== aside)]);
  const { across, widths, rows } = layoutOf(groups.map(([, nodes]) => nodes.length), scene.compact);
  return [
    h(
      "div.groups",
      { "data-aligned": Boolean(rows), style: `--sl-across: ${across}; --sl-rows: ${rows ?? 1}` },
      groups.map(([value, nodes], index) => group(scene, value, nodes, widths[index])),
    ),
    h(
      "div.yard",
      null,
      aside && h("div.aside", null, (scene.compact ? nodeTile : nodeCard)(scene, aside)),
      h("div.beside", null, tray(scene), spreadRows(scene)),
    ),
  ];
}

function group(scene, value, nodes, columns) {
  const key = shortKey(scene.groupBy);
  const title = value === undefined ? `no ${key}` : value.startsWith(key) ? value : `${key}=${value}`;
  return h(
    "section.group",
    { key: `group ${value}`, "aria-label": title, "data-group": title, style: `--sl-columns: ${columns}` },
    h(
      "div.group-head",
      null,
      h("span.heading", { title: scene.groupBy }, title),
      scene.compact && h("span.quiet", null, plural(nodes.length, "node")),
      spreadCounts(scene, scene.groupBy, value),
    ),
    h("div.nodes", null, nodes.map((node) => (scene.compact ? nodeTile : nodeCard)(scene, node))),
  );
}

function tray(scene) {
  const pods = scene.podsOn.get(null) ?? [];
  const waiting = pods.filter((pod) => pod.state === WAITING).length;
  return h(
    "section.tray",
    { "aria-label": "Waiting for a node", "data-busy": waiting > 0 },
    h(
      "div.group-head",
      null,
      h("span.heading", null, "Waiting for a node"),
      h("span.quiet", null, waiting ? `${plural(waiting, "pod")} · click one to see why` : "none"),
      pods.length > TRAY_LIMIT && h("span.quiet", null, `(${TRAY_LIMIT} shown)`),
    ),
    chips(scene, pods.slice(0, TRAY_LIMIT), TRAY_CROWD),
  );
}
