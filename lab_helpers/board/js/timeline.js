// What happened and why. Each row is one chain of cause and effect, and the newest is last.
import { h } from "./dom.js";

export function timeline(scene) {
  const stories = scene.frame.timeline.filter((story) => scene.showSystem || !story.system);
  const rows = stories.map((story) =>
    h(
      "div.story",
      { key: story.id },
      h("time", null, new Date(story.at * 1000).toLocaleTimeString("en-GB")),
      h(
        "span.steps",
        null,
        story.steps.map(({ kind, text }, index) => [
          index > 0 && h("span.arrow", null, " → "),
          h("span.step", { "data-kind": kind }, text),
        ]),
      ),
    ),
  );
  return h(
    "section.timeline",
    { role: "log", "aria-label": "Timeline", tabindex: 0 },
    h("div", null, rows.length ? rows : h("span.quiet", null, "What happens next, and why, appears here.")),
  );
}
