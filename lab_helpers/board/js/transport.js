// Under the nodes: the caption of the step that is shown, and the buttons that move through time.
import { h, withCode } from "./dom.js";
import { PACES } from "./player.js";
import { beginsChapter, beginsScene, isBackstage } from "./recording.js";

const PACE_NAMES = { slow: "Slow", normal: "Normal pace", off: "No pacing" };
const MOST_TICKS = 80;

/** The slider and the timeline cover one scene, so that a step is wide enough to hit. */
export function sceneSpan({ recording, index }) {
  return [recording.findBack(index, beginsScene), recording.findEnd(index, beginsScene)];
}

export function caption({ player }) {
  const { recording, index, step } = player;
  const [first, last] = [recording.findBack(index, beginsChapter), recording.findEnd(index, beginsChapter)];
  const { chapter, kind } = recording.steps[first];
  const title = step.kind !== "trial" && (kind === "trial" ? chapter?.replaceAll("`", "") : chapter); // a trial's is prose, not a command
  return h(
    "div.caption",
    { "data-kind": step.kind },
    h("div.caption-text", { "aria-live": "polite", title: step.caption }, withCode(step.caption)),
    !isBackstage(step) &&
      h(
        "div.caption-source",
        null,
        h("span", null, `Step ${index - first + 1} of ${last - first + 1}`),
        title && h("code", { title }, title),
      ),
  );
}

export function transport({ player, isRecorded }) {
  const { recording, index, mode, isLive } = player;
  const [first, last] = sceneSpan(player);
  const button = (action, label, isOff) =>
    h("button.icon", { key: action, "data-action": action, "aria-label": label, title: label, "aria-disabled": isOff && "true" });
  const starts = recording.steps.slice(first + 1, last + 1).filter(beginsChapter).slice(-MOST_TICKS);
  return h(
    "div.transport",
    { role: "group", "aria-label": "Replay" },
    button("replay", "Replay this change", recording.last === 0),
    button("back", "Step back", index === 0),
    h("button.icon", {
      "data-action": "play",
      "data-paused": mode === "paused",
      "aria-label": mode === "paused" ? "Play" : "Pause",
      title: mode === "paused" ? "Play" : "Pause",
    }),
    button("forward", "Step forward", isLive),
    h(
      "div.scrubber",
      null,
      h("span.track", { style: `--sl-played: ${last > first ? (index - first) / (last - first) : 1}` }),
      starts.map((step) => h("span.tick", { style: `--sl-at: ${(recording.indexOf(step.id) - first - 0.5) / (last - first)}` })),
      h("input", {
        type: "range",
        min: last > first ? first : first - 1,
        max: last,
        ".value": index,
        "data-action": "scrub",
        "aria-label": "Step",
        "aria-valuetext": player.step.caption,
      }),
    ),
    h(
      "select",
      { "data-action": "pace", "aria-label": "Pace" },
      Object.keys(PACES).map((pace) => h("option", { key: pace, value: pace, ".selected": pace === player.pace }, PACE_NAMES[pace])),
    ),
    h("button.go-live", { "data-action": "live", "aria-disabled": isLive && "true" }, isRecorded ? "To the end" : "Go live"),
  );
}
