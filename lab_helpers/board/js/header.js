// The line above the nodes: whether the picture is live, and a legend of the workloads.
import { h, plural } from "./dom.js";
import { colourOf } from "./pods.js";
import { clock } from "./timeline.js";

const LEGEND_LIMIT = 10;

/** "offline", "live", "behind" while new steps are being shown, or "past". */
export function tenseOf({ player, isLive, isOffline }) {
  if (isLive) return isOffline ? "offline" : "live";
  return player.mode === "following" ? "behind" : "past";
}

export function header(scene, isLarge) {
  const { frame, player } = scene;
  const workloads = [...frame.workloads].filter(([, workload]) => scene.showSystem || !workload.system);
  workloads.sort(([, a], [, b]) => a.system - b.system || (a.name < b.name ? -1 : 1));
  const words = {
    offline: "Offline",
    live: "Live",
    behind: `Slow motion · ${plural(player.recording.last - player.index, "step")} behind`,
    past: `The past · ${clock(player.step.at)}`,
  };
  const large = isLarge ? "Leave the large mode" : "Large mode, for a projector";
  return [
    h("span.tense", null, words[tenseOf(scene)]),
    h(
      "span.legends",
      null,
      scene.compact && h("span.quiet", null, `${plural(frame.nodes.length, "node")}, ${plural(frame.pods.size, "pod")}`),
      workloads.slice(0, LEGEND_LIMIT).map(legendEntry),
      workloads.length > LEGEND_LIMIT && h("span.quiet", null, `and ${workloads.length - LEGEND_LIMIT} more`),
    ),
    h("button.icon", { "data-action": "large", "aria-label": large, title: large, "aria-pressed": String(isLarge) }),
  ];
}

function legendEntry([id, workload]) {
  const { kind, name, ready, wanted } = workload;
  return h(
    "span.legend",
    { key: id, style: colourOf(workload), title: `${kind} ${name}: ${ready} of ${wanted} ready`, "data-names": name },
    h("b", null, name),
    ` ${ready}/${wanted}`,
  );
}

export function alert(text, action) {
  return text && h("div.banner", { role: "alert" }, h("span", null, text.replaceAll("`", "")), action && h("button.button.main", { "data-action": action.name }, action.label));
}
