// The line above the nodes: the connection, a legend of workloads, and the ways to look.
import { h, plural } from "./dom.js";
import { colourOf } from "./pods.js";

const LEGEND_LIMIT = 10;

export function header(scene) {
  const { frame } = scene;
  const workloads = frame.workloads.filter((workload) => scene.showSystem || !workload.system);
  const keys = new Set([scene.groupBy, ...frame.nodes.flatMap((node) => Object.keys(node.labels))]);
  return h(
    "div.header",
    null,
    h("span.live", { "data-live": !scene.outage }, scene.outage ? "Offline" : "Live"),
    frame.compact && h("span.quiet", null, `${plural(frame.nodes.length, "node")}, ${plural(frame.pods.length, "pod")}`),
    workloads.slice(0, LEGEND_LIMIT).map(legendEntry),
    workloads.length > LEGEND_LIMIT && h("span.quiet", null, `and ${workloads.length - LEGEND_LIMIT} more`),
    h(
      "span.options",
      null,
      h(
        "label",
        { key: "group" },
        "Group by ",
        h(
          "select",
          { "data-action": "group", "aria-label": "Group by" },
          [...keys].sort().map((key) => h("option", { key, value: key, selected: key === scene.groupBy }, key)),
        ),
      ),
      h("label", null, h("input", { type: "checkbox", "data-action": "system" }), " System pods"),
    ),
  );
}

function legendEntry(workload) {
  const { kind, name, ready, wanted } = workload;
  return h(
    "span.legend",
    { key: workload.id, style: colourOf(workload), title: `${kind} ${name}: ${ready} of ${wanted} ready` },
    h("b", null, name),
    ` ${ready}/${wanted}`,
  );
}

export function banners(scene) {
  return [scene.outage, !scene.outage && scene.notice].map((text) => text && h("div.banner", { role: "alert" }, text));
}
