// What the cell or click that is shown has changed so far. It follows from the recording alone, so
// a step looks the same however it was reached.
import { GONE } from "./pod_state.js";
import { beginsChapter, isBackstage } from "./recording.js";

const NONE = { nodesBefore: new Map(), changedPods: new Map(), ghosts: [] };

export function marksOf({ recording, index, step }) {
  if (isBackstage(step)) return NONE;
  const first = recording.findBack(index, beginsChapter);
  const { pods, overview } = recording.frameAt(index);
  const podsBefore = recording.before("pods", first, index);
  const changedPods = new Map();
  for (const [uid, was] of podsBefore) {
    const pod = pods.get(uid);
    if (pod && (!was || was.node !== pod.node)) changedPods.set(uid, was ? "placed" : "new");
  }
  // A pod that came and went within the chapter shows only in the step in which it went.
  const justBefore = recording.before("pods", index, index);
  const departures = Object.assign({}, ...recording.steps.slice(first, index + 1).map((each) => each.departures));
  const ghosts = [...new Map([...podsBefore, ...[...justBefore].filter(([, was]) => was)])]
    .filter(([uid, was]) => was && !pods.has(uid) && !overview.compact)
    .map(([uid, was]) => ({ ...was, state: GONE, note: departures[uid] ?? "gone", deadline: null, isRecent: justBefore.has(uid) }));
  return { nodesBefore: recording.before("nodes", first, index), changedPods, ghosts };
}

/** Each of `now` and `before`, with "added" or "removed" where only one of them has it. */
export function compared(now, before, keyOf = String) {
  const [kept, had] = [now, before].map((items) => new Set(items.map(keyOf)));
  return [
    ...now.map((item) => [item, !had.has(keyOf(item)) && "added"]),
    ...before.filter((item) => !kept.has(keyOf(item))).map((item) => [item, "removed"]),
  ];
}
