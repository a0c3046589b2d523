// Topology spread constraints: the count in each domain, and the skew.
import { h, shortKey } from "./dom.js";
import { colourOf } from "./pods.js";

const LISTED_DOMAINS = 12;

/** Badges for the head of one domain: a group or a node. */
export function spreadCounts(scene, key, domain) {
  return scene.spreads
    .filter((spread) => spread.key === key && Object.hasOwn(spread.counts, domain))
    .map((spread) => {
      const workload = scene.frame.workloads.get(spread.workload);
      const count = spread.counts[domain];
      const title = `The spread constraint of ${workload.name} counts ${count} in ${domain}`;
      return h("span.count", { style: colourOf(workload), title }, `${workload.name} `, h("b", null, count));
    });
}

export function spreadRows(scene) {
  return scene.spreads.map((spread) => {
    const workload = scene.frame.workloads.get(spread.workload);
    const counts = Object.entries(spread.counts);
    const over = spread.skew > spread.maxSkew;
    return h(
      "div.spread",
      { style: colourOf(workload), "data-workload": workload.name, "data-key": spread.key },
      h("span", null, h("b", null, workload.name), ` spread by ${shortKey(spread.key)}`),
      counts.slice(0, LISTED_DOMAINS).map(([domain, count]) => h("span.count", null, `${domain} `, h("b", null, count))),
      counts.length > LISTED_DOMAINS && h("span.quiet", null, `and ${counts.length - LISTED_DOMAINS} more`),
      h(
        "span.skew",
        { "data-over": over },
        h("b", null, `skew ${spread.minimum + spread.skew} − ${spread.minimum} = ${spread.skew}`),
        ` ${over ? ">" : "≤"} maxSkew ${spread.maxSkew}`,
      ),
      spread.note && h("span.quiet", null, spread.note),
    );
  });
}
