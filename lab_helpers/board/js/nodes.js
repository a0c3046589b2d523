// Nodes in their groups, and the tray of pods that have no node.
import { h, plural, shortKey } from "./dom.js";
import { inspector, nodeVerdict } from "./inspector.js";
import { WAITING } from "./pod_state.js";
import { chips } from "./pods.js";
import { spreadCounts, spreadRows } from "./spread.js";

const EFFECT_SIGNS = { PreferNoSchedule: "△", NoSchedule: "⊘", NoExecute: "✕" };
const HOSTNAME = "kubernetes.io/hostname";
const TRAY_LIMIT = 60;

export function floor(scene) {
  const members = Map.groupBy(scene.frame.nodes, (node) => node.labels[scene.groupBy]);
  const unlabelled = members.get(undefined) ?? [];
  members.delete(undefined);
  const groups = [...members.keys()]
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((value) => group(scene, value, members.get(value)));
  // One node without the label is usually the control plane, which need not take a whole column.
  const aside = unlabelled.length === 1 && group(scene, undefined, unlabelled);
  const rest = unlabelled.length > 1 && group(scene, undefined, unlabelled);
  // Where every group is one short column, their nodes line up in rows.
  const rows = Math.max(rest ? unlabelled.length : 1, ...[...members.values()].map((nodes) => nodes.length));
  const aligned = rows <= 3 && members.size > 1 && !scene.frame.compact;
  return [
    h("div.groups", { "data-aligned": aligned, style: `--sl-rows: ${rows}` }, groups, rest),
    h("div.yard", null, aside, h("div.beside", null, tray(scene), spreadRows(scene), inspector(scene))),
  ];
}

function group(scene, value, nodes) {
  const key = shortKey(scene.groupBy);
  const title = value === undefined ? `no ${key}` : value.startsWith(key) ? value : `${key}=${value}`;
  return h(
    "section.group",
    {
      key: `group ${value}`,
      "aria-label": title,
      "data-group": title,
      style: `--sl-columns: ${Math.min(3, Math.ceil(nodes.length / 2))}`,
    },
    h(
      "div.group-head",
      null,
      h("span.heading", { title: scene.groupBy }, title),
      scene.frame.compact && h("span.quiet", null, plural(nodes.length, "node")),
      spreadCounts(scene, scene.groupBy, value),
    ),
    h("div.nodes", null, nodes.map((node) => (scene.frame.compact ? nodeTile : nodeCard)(scene, node))),
  );
}

const tiles = new WeakMap();

/** Of hundreds of tiles few change, so each is described again only if what it shows has. */
function nodeTile(scene, node) {
  const { frame, threatened, selectedPod } = scene;
  const sources = [
    scene.labelKeys.join(),
    scene.selectedNode === node.name,
    scene.inspection?.nodes[node.name]?.reasons.join(),
    ...(scene.podsOn.get(node.name) ?? []).flatMap((pod) => [
      pod,
      scene.workloads.get(pod.workload)?.colour,
      frame.replaces[pod.uid],
      pod.uid in frame.deadlines,
      pod.uid === selectedPod,
      threatened.has(pod.uid),
    ]),
  ];
  const known = tiles.get(node);
  if (known?.sources.length !== sources.length || sources.some((x, i) => x !== known.sources[i])) {
    tiles.set(node, { sources, tile: nodeCard(scene, node) });
  }
  return tiles.get(node).tile;
}

function nodeCard(scene, node) {
  const verdict = scene.inspection?.nodes[node.name];
  const { compact } = scene.frame;
  const states = [
    node.ready ? !compact && "Ready" : "NotReady",
    node.stopped && "stopped",
    node.cordoned && "cordoned",
    node.simulated && "simulated",
  ].filter(Boolean);
  const labels = scene.labelKeys.filter((key) => key in node.labels);
  const labelText = (key) => shortKey(key) + (node.labels[key] && `=${node.labels[key]}`);
  const summary = [
    node.name,
    ...states,
    ...labels.map(labelText),
    ...node.taints.map((taint) => `taint ${taint.text}:${taint.effect}`),
    ...(verdict?.reasons ?? []),
  ].join(", ");
  return h(
    "div.node",
    {
      key: node.name,
      title: compact && summary,
      "data-node": node.name,
      "data-down": !node.ready || node.stopped,
      "data-cordoned": node.cordoned,
      "data-fits": verdict && String(!verdict.reasons.length),
    },
    h(
      "div.node-head",
      null,
      h(
        "button.node-name",
        {
          "aria-label": summary,
          "aria-pressed": String(scene.selectedNode === node.name),
          "data-stop": `node ${node.name}`,
          tabindex: -1,
        },
        compact && verdict && (verdict.reasons.length ? "✗ " : "✓ "),
        node.name,
      ),
      states.map((state) => h("span.state", { "data-node-state": state }, state)),
      compact
        ? node.taints.map(({ effect }) => h("span.taint", { "data-effect": effect }, EFFECT_SIGNS[effect]))
        : [
            labels.map((key) => h("span.label", { title: `label ${key}=${node.labels[key]}` }, labelText(key))),
            scene.groupBy !== HOSTNAME && spreadCounts(scene, HOSTNAME, node.labels[HOSTNAME]),
          ],
    ),
    !compact && node.taints.length > 0 && h("div.tags", null, node.taints.map(taintTag)),
    chips(scene, scene.podsOn.get(node.name) ?? []),
    h("div.meters", null, node.resources.map(meter)),
    !compact && verdict && nodeVerdict(scene.inspection, node.name),
  );
}

function taintTag({ text, effect }) {
  return h(
    "span.taint",
    { "data-effect": effect, title: `taint ${text}:${effect}` },
    `${EFFECT_SIGNS[effect]} ${shortKey(text)}:`,
    h("b", null, effect),
  );
}

function meter({ name, share, text }) {
  const percent = Math.round(share * 100);
  return h(
    "div.meter",
    {
      key: name,
      role: "img",
      title: `${name}: ${text} requested`,
      "aria-label": `${name}: ${text} requested`,
      "data-resource": name,
      "data-full": share >= 0.9,
    },
    h("span.meter-text", null, h("span", null, name === "memory" ? "mem" : name.split("/").pop()), h("span", null, text)),
    h("span.track", null, h("span.fill", { style: `width: ${Math.min(100, percent)}%` })),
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
    ),
    chips(scene, pods.slice(0, TRAY_LIMIT)),
    pods.length > TRAY_LIMIT && h("span.quiet", null, `and ${pods.length - TRAY_LIMIT} more`),
  );
}
