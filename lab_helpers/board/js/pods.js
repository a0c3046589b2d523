// A pod is a chip: its workload's colour and name, a sign for its state, and its revision.
import { h } from "./dom.js";
import { FAILED, GONE, NOT_READY, RUNNING, STARTING, SUCCEEDED, TERMINATING, WAITING } from "./pod_state.js";

const SIGNS_AND_WORDS = {
  [RUNNING]: ["●", "Running"],
  [STARTING]: ["◐", "bound and starting"],
  [WAITING]: ["○", "waiting for a node"],
  [NOT_READY]: ["?", "not ready"],
  [TERMINATING]: ["↓", "Terminating"],
  [FAILED]: ["!", "Failed"],
  [SUCCEEDED]: ["✓", "Succeeded"],
  [GONE]: ["✕", "gone"],
};
// Past this many pods in one place, chips drop the generated part of their names.
const CROWD = 6;

export function chips(scene, pods) {
  const crowded = pods.length > CROWD;
  return h("div.pods", { "data-crowded": crowded }, pods.map((pod) => chip(scene, pod)));
}

export function colourOf(workload) {
  return `--sl-colour: var(--sl-workload-${workload?.colour ?? "system"})`;
}

function chip(scene, pod) {
  const workload = scene.workloads.get(pod.workload);
  const [sign, state] = SIGNS_AND_WORDS[pod.state];
  const threatened = scene.threatened.has(pod.uid);
  const replaces = scene.frame.replaces[pod.uid];
  const deadline = pod.state !== GONE && scene.frame.deadlines[pod.uid];
  const description = [
    pod.name,
    pod.revision && `revision ${pod.revision}`,
    pod.node ? `${state} on ${pod.node}` : state,
    pod.note,
    replaces && `replaces ${replaces}`,
    deadline && "to be evicted when its toleration runs out",
    threatened && "would be hit by the action in the controls",
  ].filter(Boolean).join(", ");
  const attributes = {
    key: pod.uid,
    style: colourOf(workload),
    title: description,
    "aria-label": description,
    "aria-pressed": String(pod.uid === scene.selectedPod),
    "data-pod": pod.name,
    "data-stop": pod.uid,
    "data-state": pod.state,
    "data-threatened": threatened,
    disabled: pod.state === GONE,
    tabindex: -1,
  };
  if (scene.frame.compact && pod.node) {
    return h("button.dot", attributes, pod.state !== RUNNING && sign);
  }
  return h(
    "button.pod",
    attributes,
    h("span.sign", null, threatened ? "⚠" : sign),
    h("span.pod-name", null, pod.stem),
    pod.suffix && h("span.suffix", null, pod.suffix),
    pod.revision && workload?.revision > 1 &&
      h("span.badge", { "data-old": pod.revision !== workload.revision }, `r${pod.revision}`),
    pod.state === GONE && h("span.badge", null, pod.note),
    replaces && scene.fresh.has(pod.uid) && h("span.badge", { key: "new" }, "new"),
    deadline && h("span.countdown", null, countdown(deadline, scene.now)),
  );
}

function countdown({ at, exact }, now) {
  const seconds = Math.max(0, Math.ceil(at - now));
  const text = seconds < 600 ? `${seconds}s` : `${Math.ceil(seconds / 60)}m`;
  return exact ? text : `≤${text}`;
}
