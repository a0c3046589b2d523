// What the selected pod makes of each node: a verdict now, and the scores of when it was placed.
import { h, plural, shortKey } from "./dom.js";

// The points that every node got decide nothing, so they get this much of a bar, whatever their sum.
const COMMON_SHARE = 0.22;
const COMMON_PART = { name: "the same on every node", letter: "=", shade: "none" };
// A plugin has the same letter and shade for every pod. Any other plugin shares the last shade.
const LETTERS = {
  PodTopologySpread: "S",
  NodeAffinity: "N",
  NodeResourcesFit: "F",
  InterPodAffinity: "P",
  TaintToleration: "T",
  NodeResourcesBalancedAllocation: "B",
  ImageLocality: "I",
};

/** What each number in a node's `scores` stands for. */
function scoreParts(inspection) {
  const known = Object.keys(LETTERS);
  const shadeOf = (name) => (name in LETTERS ? known.indexOf(name) : known.length - 1);
  return [COMMON_PART, ...inspection.plugins.map((name) => ({ name, letter: LETTERS[name] ?? name[0], shade: shadeOf(name) }))];
}

function scoredNodes(inspection) {
  return Object.entries(inspection.nodes).filter(([, node]) => node.scores);
}

export function nodeVerdict(inspection, name) {
  const { reasons, scores, total } = inspection.nodes[name];
  const heading = inspection.node === name ? "★ placed here" : !reasons.length && "✓ would take it";
  const points = scores && h("span.total", null, h("span.quiet", null, "scored "), total);
  return h(
    "div.verdict",
    null,
    reasons.map((reason) => h("div.reason", null, h("span", null, "✗"), h("span", null, withCode(reason)))),
    (heading || scores) && h("div.verdict-head", null, h("span", null, heading), points),
    scores && scoreBar(inspection, scores),
  );
}

function scoreBar(inspection, scores) {
  const parts = scoreParts(inspection);
  const best = Math.max(...scoredNodes(inspection).map(([, node]) => node.scores.reduce((a, b) => a + b)));
  const words = parts.map((plugin, index) => `${plugin.name} ${scores[index]}`);
  const perPoint = (1 - COMMON_SHARE) / (best - scores[0] || 1);
  return h(
    "div.scores",
    { role: "img", "aria-label": words.join(", ") },
    parts.map((plugin, index) => {
      const share = index ? scores[index] * perPoint : scores.length > 1 ? COMMON_SHARE : 1;
      return share > 0 && h(
        "span.score",
        { "data-shade": plugin.shade, title: words[index], style: `width: ${share * 100}%` },
        share > 0.14 ? `${plugin.letter} ${scores[index]}` : plugin.letter,
      );
    }),
  );
}

export function inspector(scene) {
  const { inspection } = scene;
  if (!inspection) {
    return h("div.hint", null, "Click a pod to see which nodes would take it. Keys: arrows, Enter, Esc.");
  }
  return h(
    "section.inspector",
    { role: "status", "aria-label": "Selected pod" },
    h("button.close", { "aria-label": "Deselect the pod", "data-action": "deselect" }, "✕"),
    h("div", null, h("b", null, inspection.name), ` ${inspection.headline}`),
    inspection.notes.map((note) => h("div.note", null, withCode(note))),
    scene.frame.compact && groupedReasons(inspection),
    scoredNodes(inspection).length > 0 &&
      h(
        "div.plugins",
        null,
        scoreParts(inspection).map((plugin) =>
          h("span.plugin", null, h("span.score", { "data-shade": plugin.shade }, plugin.letter), plugin.name),
        ),
      ),
    scene.frame.compact && bestScores(inspection),
  );
}

// A compact node has no room for either of these, so they stand under the board.
const COMPACT_ROWS = 6;

function groupedReasons(inspection) {
  const refusing = Object.entries(inspection.nodes).filter(([, node]) => node.reasons.length);
  const groups = [...Map.groupBy(refusing, ([, node]) => node.rules).values()];
  groups.sort((a, b) => b.length - a.length);
  return groups.map(([[name, node], ...others]) =>
    h(
      "div.reason",
      null,
      h("b", null, `✗ ${plural(others.length + 1, "node")}`),
      h("span", null, `${others.length ? "such as " : ""}${name}: `, withCode(node.reasons.join(" "))),
    ),
  );
}

function bestScores(inspection) {
  const scored = scoredNodes(inspection);
  scored.sort(([name, a], [, b]) => b.total - a.total || -(name === inspection.node));
  return scored.slice(0, COMPACT_ROWS).map(([name, node]) =>
    h("div.score-row", null, h("span", null, name), scoreBar(inspection, node.scores), h("span.total", null, node.total)),
  );
}

/** Explanations put names and values between backticks. */
function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? h("code", { title: part }, shortKey(part)) : part));
}
