// The scene's steps, one in each row and in the order in which they happened. A click goes there.
import { h, withCode } from "./dom.js";
import { sceneSpan } from "./transport.js";

const MOST_ROWS = 200;
const rows = new WeakMap();

export function timeline({ player }) {
  const { recording, index } = player;
  const [first, last] = sceneSpan(player);
  const start = Math.max(first, Math.min(last - MOST_ROWS, index - MOST_ROWS / 2));
  return h(
    "section.timeline",
    { role: "log", "aria-label": "Timeline" },
    recording.steps.slice(start, Math.min(last, start + MOST_ROWS) + 1).map((step, offset) => {
      const when = ["past", "shown", "to come"][Math.sign(start + offset - index) + 1];
      if (rows.get(step)?.when !== when) rows.set(step, { when, row: row(step, when) });
      return rows.get(step).row;
    }),
  );
}

function row(step, when) {
  return [
    step.chapter && step.kind !== "trial" && h("code.chapter", { key: `chapter ${step.id}` }, step.chapter),
    h(
      "button.story",
      {
        key: step.id,
        "data-step": step.id,
        "data-kind": step.kind,
        "data-when": when,
        "data-names": step.about.join(" "),
        "aria-current": when === "shown" && "step",
        tabindex: when === "shown" ? 0 : -1,
      },
      h("time", null, clock(step.at)),
      h("span", null, withCode(step.caption)),
    ),
  ];
}

export function clock(seconds) {
  return new Date(seconds * 1000).toTimeString().slice(0, 8);
}
