// What the selected pod makes of each node: at one moment, or part of the way through its decision.
import { h, withCode } from "./dom.js";

const PHASE_NAMES = { queue: "Queue", filter: "Filter", score: "Score", bind: "Bind", message: "Message" };

/** For each node: whether it is still in, why not, its points so far, and its parts of the message. */
export function outlookOf(frame, pod, inspection, decision, stepping) {
  if (!inspection && stepping === null) return null;
  const steps = decision?.steps ?? [];
  const done = stepping === null ? steps : steps.slice(0, stepping + 1);
  const scoring = steps.filter((step) => step.points);
  const chosen = stepping === null ? pod.node : done.find((step) => step.chosen)?.chosen;
  const parts = stepping === null ? [] : tiedParts(done.at(-1));
  const nodes = new Map(
    frame.nodes.map(({ name }) => {
      const droppedAt = done.find((step) => step.out?.[name]);
      const refusal = stepping === null ? inspection.refusals[name] : droppedAt && { reasons: [droppedAt.out[name]], rules: droppedAt.title };
      const points = done.filter((step) => step.points && name in step.points).map((step) => step.points[name]);
      const partsAbout = parts.flatMap((part, index) => (part.nodes.includes(name) ? [index] : []));
      const isNews = stepping !== null && droppedAt === done.at(-1);
      return [name, { refusal, points, partsAbout, isNews, isChosen: name === chosen }];
    }),
  );
  const totalOf = (name) => scoring.reduce((sum, step) => sum + (step.points[name] ?? 0), 0);
  return {
    nodes,
    plugins: scoring.map((step) => step.title),
    best: Math.max(0, ...Object.keys(scoring[0]?.points ?? {}).map(totalOf)),
    isStepping: stepping !== null,
    isUnbound: stepping !== null && !chosen && steps.some((step) => step.chosen),
  };
}

function tiedParts(step) {
  return (step.message ?? []).filter((part) => part.nodes.length);
}

// Not a number, since most parts begin with a count.
const letterOf = (index) => String.fromCharCode(65 + (index % 26));

export function partLetter(index) {
  return h("span.part-letter", { "data-shade": index % 7 }, letterOf(index));
}

export function stepper({ decision, stepping, name }, isLaterPicture) {
  const { steps } = decision;
  const step = steps[stepping];
  const button = (action, label, isOff) => h("button.button", { key: action, "data-action": action, "aria-disabled": isOff && "true" }, label);
  return h(
    "section.decision",
    { "aria-label": "The scheduler's decision" },
    h(
      "div.pane-head",
      null,
      h("b.pane-title", null, name),
      button("decision-back", "Back", stepping === 0),
      button("decision-next", "Next", stepping === steps.length - 1),
      button("decision-done", "Done"),
    ),
    h(
      "div.phases",
      null,
      [...Map.groupBy(steps.entries(), ([, each]) => each.phase)].map(([phase, members]) =>
        h(
          "div.phase",
          { key: phase, "data-current": phase === step.phase },
          h("span", null, PHASE_NAMES[phase]),
          members.map(([index, each]) =>
            h("button.stage", {
              key: index,
              title: each.title,
              tabindex: -1,
              "aria-label": each.title,
              "data-stage": index,
              "data-when": ["past", "shown", "to come"][Math.sign(index - stepping) + 1],
            }),
          ),
        ),
      ),
    ),
    h(
      "div.stage-text",
      { "aria-live": "polite" },
      step.passed?.length > 0 && h("div.quiet", null, `No node dropped out at ${step.passed.join(", ")}.`),
      h("div", null, h("b", null, `${step.title}. `), withCode(step.text)),
      step.message?.length > 0 && message(step),
    ),
    isLaterPicture && h("div.quiet", null, "The recording has no picture of that moment. The nodes are drawn as they were later."),
  );
}

function message(step) {
  const tied = tiedParts(step);
  return h(
    "div.quote",
    null,
    step.message.map((part) => {
      const index = tied.indexOf(part);
      const attributes = { tabindex: 0, title: part.nodes.join(", "), "data-names": part.nodes.join(" "), "data-shade": index % 7, "data-letter": letterOf(index) };
      return index >= 0 ? h("span.part", attributes, part.text) : part.text;
    }),
  );
}
