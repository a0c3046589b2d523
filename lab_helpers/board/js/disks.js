// A disk stands on its node, in its group or, if the grouping has no place for it, under the nodes.
import { h, plural } from "./dom.js";
import { icon, namesOf, podsIn, thingAttributes } from "./holdings.js";
import { HOSTNAME } from "./layout.js";
import { colourOf } from "./pods.js";

const MOST_DISKS = 12; // in one place
const MOST_PLACES = 8;
// The word on the chip, and those for a screen reader.
const STATES = {
  bound: ["", ""],
  unbound: ["", "no disk yet"],
  deleting: ["Terminating", "its claim was deleted, and stays while a pod uses it"],
  released: ["Released", "Released: its claim is gone"],
  available: ["Available", "Available: it has no claim"],
  lost: ["Lost", "Lost: its disk is gone"],
};
const WITHOUT_DISK = { unbound: "No disk yet", lost: "Disk gone" };

export function shelvesOf({ nodes, disks, overview }, marks, groupBy) {
  const shelves = { onNode: new Map(), inGroup: new Map(), elsewhere: new Map() };
  const put = (shelf, key, entry) => shelf.get(key)?.push(entry) ?? shelf.set(key, [entry]);
  const hosts = new Map(disks.length || marks.goneDisks.length ? nodes.map((node) => [node.labels[HOSTNAME], node]) : []);
  for (const entry of [...disks, ...marks.goneDisks]) {
    const { where, place } = entry.disk;
    const node = where[HOSTNAME] && hosts.get(where[HOSTNAME]);
    const labels = node ? node.labels : where;
    if (node && !overview.compact) put(shelves.onNode, node.name, entry);
    else if (Object.hasOwn(labels, groupBy)) put(shelves.inGroup, labels[groupBy], entry);
    else put(shelves.elsewhere, place ? `Disks ${place}` : WITHOUT_DISK[entry.disk.state], entry);
  }
  return shelves;
}

/** Of too many, it keeps those of the pod that is selected or pointed at. */
export function diskShelf(scene, entries) {
  if (!entries) return null;
  const room = scene.compact ? 0 : MOST_DISKS;
  const isWanted = ({ id, disk }) => disk.pods.includes(scene.selection.uid) || (!scene.compact && scene.lit.has(id));
  const shown = entries.filter((entry, index) => index < room || isWanted(entry)).slice(0, 2 * MOST_DISKS);
  const rest = entries.length - shown.length;
  return h(
    "span.things",
    { key: "disks" },
    shown.map((entry) => diskChip(scene, entry)),
    rest > 0 && h("span.held", { role: "img", "aria-label": plural(rest, shown.length ? "more disk" : "disk") }, icon("disk"), shown.length ? `+${rest}` : rest),
  );
}

export function otherDisks(scene) {
  const places = [...scene.shelves.elsewhere].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  const rest = places.splice(MOST_PLACES).flatMap(([, entries]) => entries);
  if (rest.length) places.push(["Other disks", rest]);
  return (
    places.length > 0 &&
    h(
      "section.shelves",
      { "aria-label": "Disks" },
      places.map(([title, entries]) => h("div.group-head", { key: title, "data-shelf": title }, h("span.heading", null, title), diskShelf(scene, entries))),
    )
  );
}

function diskChip(scene, { id, disk, isGone }) {
  const { frame, marks } = scene;
  const style = colourOf(frame.workloads.get(disk.workload));
  const name = h("span.thing-name", null, disk.name);
  if (isGone) {
    const description = `disk ${disk.name}, deleted`;
    return h("span.thing", { key: id, style, role: "img", title: description, "aria-label": description, "data-gone-disk": disk.name }, icon("disk"), name, "deleted");
  }
  const pods = podsIn(frame, disk.pods);
  const [tag, words] = STATES[disk.state];
  const isNew = marks.disksBefore.has(id) && !marks.disksBefore.get(id);
  const description = [
    disk.volume ? `disk ${disk.name} ${disk.place}` : `claim ${disk.name}`,
    words,
    pods.length ? `for ${namesOf(pods)}` : "no pod uses it",
    disk.volume !== disk.name && disk.volume && `volume ${disk.volume}`,
    isNew && "new since the last change began",
  ].filter(Boolean).join(", ");
  const attributes = {
    ...thingAttributes(scene, id, pods, description),
    style,
    "data-disk": disk.name,
    "data-disk-state": disk.state,
    "data-in-use": Boolean(disk.volume) && pods.some((pod) => pod.node),
    "data-changed": isNew && "new",
  };
  const note = tag || (disk.volume && !pods.length && "no pod");
  return h("button.thing", attributes, icon(disk.volume ? "disk" : "claim"), name, note && h("span.thing-note", null, note));
}
