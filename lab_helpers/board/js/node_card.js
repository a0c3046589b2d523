// One node: a card, or in a large cluster a tile.
import { hourly } from "./cost.js";
import { deviceMeter, deviceRow } from "./devices.js";
import { diskShelf } from "./disks.js";
import { h, shortKey } from "./dom.js";
import { nodeVerdict, refusalSign } from "./inspector.js";
import { HOSTNAME } from "./layout.js";
import { compared } from "./marks.js";
import { chips, chipState } from "./pods.js";
import { nodeMark } from "./puzzle.js";
import { spreadCounts } from "./spread.js";

const EFFECT_SIGNS = { PreferNoSchedule: "△", NoSchedule: "⊘", NoExecute: "✕" };
const tiles = new WeakMap();

/** Of hundreds of tiles few change, so each is described again only if what it shows has. */
export function nodeTile(scene, node) {
  const sources = [
    scene.labelKeys.join(),
    scene.aimedNode === node.name,
    isLit(scene, node),
    scene.marks.nodesBefore.has(node.name) && scene.marks.nodesBefore.get(node.name),
    JSON.stringify(scene.outlook?.nodes.get(node.name)),
  ];
  for (const pod of scene.podsOn.get(node.name) ?? []) {
    const { workload, change, isSelected, isThreatened, isLit } = chipState(scene, pod);
    sources.push(pod, workload?.colour, change, isSelected, isThreatened, isLit);
  }
  const known = tiles.get(node);
  if (known?.sources.length !== sources.length || sources.some((x, i) => x !== known.sources[i])) {
    tiles.set(node, { sources, tile: nodeCard(scene, node) });
  }
  return tiles.get(node).tile;
}

function isLit(scene, node) {
  return scene.lit.has(node.name) || scene.subjects.has(node.name);
}

function statesOf(node) {
  return [!node.ready && "NotReady", node.stopped && "stopped", node.cordoned && "cordoned", node.phase, node.simulated && "simulated"].filter(Boolean);
}

function labelsOf(scene, node, keys = scene.labelKeys) {
  return keys.filter((key) => key in node.labels).map((key) => key + (node.labels[key] && `=${node.labels[key]}`));
}

const taintText = ({ text, effect }) => `${text}:${effect}`;

/** If it must break, then before the effect. */
const taintWords = ({ text, effect }) => [`${EFFECT_SIGNS[effect]}\u00a0${shortKey(text)}:`, h("span.effect", null, effect)];

export function nodeCard(scene, node) {
  const { compact, outlook, marks } = scene;
  const verdict = outlook?.nodes.get(node.name);
  const standing = scene.standings.get(node.name);
  const hasJoined = marks.nodesBefore.has(node.name) && !marks.nodesBefore.get(node.name);
  const was = marks.nodesBefore.get(node.name) ?? node;
  // A label that has just changed is worth its room, even a routine one or one that no node has now.
  const changed = Object.keys({ ...was.labels, ...node.labels }).filter((key) => was.labels[key] !== node.labels[key]);
  const keys = [...new Set([...scene.labelKeys, ...changed])];
  const labels = compared(labelsOf(scene, node, keys), labelsOf(scene, was, keys));
  const taints = compared(node.taints, was.taints, taintText);
  // The crossed-out taint says enough, and a crossed-out "starting" is easily taken for the present.
  const states = compared(statesOf(node), statesOf(was)).filter(([state, change]) => change !== "removed" || state !== was.phase);
  const meters = compact && node.devices ? [...node.resources, deviceMeter(node)] : node.resources;
  const summary = [
    node.name,
    node.ready && "Ready",
    ...statesOf(node),
    "price" in node && hourly(node.price),
    ...labelsOf(scene, node),
    ...node.taints.map((taint) => `taint ${taintText(taint)}`),
    ...(verdict?.refusal?.reasons ?? []),
  ].filter(Boolean).join(", ");
  return h(
    "div.node",
    {
      key: node.name,
      title: compact && summary,
      "data-node": node.name,
      "data-down": !node.ready || node.stopped,
      "data-cordoned": node.cordoned,
      "data-simulated": node.simulated,
      "data-life": node.phase,
      "data-joined": hasJoined,
      "data-fits": verdict && (verdict.refusal?.unsure ? "unsure" : String(!verdict.refusal)),
      "data-standing": standing,
      "data-chosen": verdict?.isChosen,
      "data-dropping": verdict?.isNews,
      "data-lit": isLit(scene, node),
      "data-changed": (hasJoined || (compact && [...labels, ...taints, ...states].some(([, change]) => change))) && "new",
    },
    h(
      "div.node-head",
      null,
      h(
        "button.node-name",
        { "aria-label": summary, "aria-pressed": String(scene.aimedNode === node.name || scene.puzzle.chosen.has(node.name)), "data-stop": `node ${node.name}`, tabindex: -1 },
        compact && verdict && (verdict.refusal ? refusalSign(verdict.refusal) : "✓ "),
        node.name,
      ),
      states.map(([state, change]) => tag("span.state", { "data-node-state": state }, change, state)),
      compact
        ? node.taints.map(({ effect }) => h("span.taint", { "data-effect": effect }, EFFECT_SIGNS[effect]))
        : [
            "price" in node && h("span.price", null, hourly(node.price)),
            scene.groupBy !== HOSTNAME && spreadCounts(scene, HOSTNAME, node.labels[HOSTNAME]),
            labels.map(([label, change]) => tag("span.label", { title: `label ${label}`, "data-common": !change && scene.commonLabels.has(label) }, change, shortKey(label))),
            taints.map(([taint, change]) =>
              tag("span.taint", { "data-effect": taint.effect, title: `taint ${taintText(taint)}` }, change, shortKey(taintText(taint)), taintWords(taint)),
            ),
          ],
    ),
    nodeMark(standing, scene.puzzle.chosen.size > 0),
    chips(scene, scene.podsOn.get(node.name) ?? []),
    !compact && [diskShelf(scene, scene.shelves.onNode.get(node.name)), node.devices && deviceRow(scene, node)],
    verdict && !compact ? nodeVerdict(outlook, node.name) : h("div.meters", null, meters.map(meter)),
  );
}

/** Where a node stood, until the next change. It has the key of the card, which so fades into it. */
export function goneNode(scene, node) {
  return h(
    "div.node",
    { key: node.name, role: "group", "aria-label": `${node.name}, removed`, "data-gone-node": node.name, "data-lit": isLit(scene, node) },
    h("div.node-head", null, h("span.gone-name", null, node.name), h("span.state", null, "✕ removed")),
    chips(scene, scene.podsOn.get(node.name) ?? []),
  );
}

/** What has been removed is drawn by the style sheet, so that it is no part of the node's text. */
function tag(selector, attributes, change, text, content = text) {
  const isRemoved = change === "removed";
  const marks = { key: text, "data-tag": change, "data-was": isRemoved && text, "aria-hidden": isRemoved && "true" };
  return h(selector, { ...attributes, ...marks }, !isRemoved && content);
}

function meter({ name, share, text }) {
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
    h("span.fill", { style: `width: ${Math.min(100, Math.round(share * 100))}%` }),
    h("span.meter-text", null, h("span", null, name === "memory" ? "mem" : name.split("/").pop()), h("span", null, text)),
  );
}
