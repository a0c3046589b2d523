// The board's entry point: it joins the kernel's frame with this board's own state, and draws.
import { h, patch } from "./dom.js";
import { Frames } from "./frames.js";
import { banners, header } from "./header.js";
import { keepPlainKeys, moveFocus, placeTabStop } from "./keyboard.js";
import { Traffic } from "./motion.js";
import { floor } from "./nodes.js";
import { timeline } from "./timeline.js";

const TICK_MS = 250;
const CLUSTER_GONE =
  "The cluster does not answer, so this is the last that was seen of it. The board carries on " +
  "when it is back. If it was shut down, run the notebook's first cell again.";
const KERNEL_GONE = "The kernel has stopped or restarted. Run the first cell, then this one, again.";

class BoardView {
  frames = new Frames();
  traffic = new Traffic();
  showSystem = false;
  visible = true;
  tabStop = "";

  constructor(model, feed, root) {
    Object.assign(this, { model, feed, root });
  }

  /** A board out of sight does nothing, and one in sight draws once for each screen refresh. */
  schedule = () => {
    if (!this.visible || this.pending) return;
    this.pending = requestAnimationFrame(() => {
      this.pending = null;
      this.draw();
    });
  };

  draw() {
    const scene = this.scene();
    const hadFocus = this.root.contains(document.activeElement);
    this.root.toggleAttribute("data-compact", scene.frame.compact);
    this.root.toggleAttribute("data-offline", Boolean(scene.outage));
    const page = h("div", null, header(scene), banners(scene), floor(scene), timeline(scene));
    this.traffic.animate(this.root, () => patch(this.root, page.children));
    const stop = placeTabStop(this.root, this.tabStop);
    // A pod that lands is drawn anew on its node, and keeps the focus.
    if (hadFocus && !this.root.contains(document.activeElement)) stop?.focus({ preventScroll: true });
    clearTimeout(this.tick);
    if (scene.changesWithTime) this.tick = setTimeout(this.schedule, TICK_MS);
  }

  /** Everything that drawing reads. */
  scene() {
    const { model, showSystem } = this;
    if (this.frames.follow(this.feed)) this.traffic.notice(this.frames.current);
    const frame = this.frames.current;
    const { fresh, ghosts } = this.traffic.recent();
    const workloads = new Map(frame.workloads.map((workload) => [workload.id, workload]));
    const nodeNames = new Set(frame.nodes.map((node) => node.name));
    const pods = [...frame.pods, ...ghosts]
      .filter((pod) => showSystem || !pod.system)
      .sort((a, b) => (a.order < b.order || (a.order === b.order && a.uid < b.uid) ? -1 : 1));
    const inspection = model.get("inspection");
    const groupBy = model.get("group_by");
    return {
      frame,
      fresh,
      groupBy,
      showSystem,
      workloads,
      now: Date.now() / 1000 + (this.clockOffset ?? 0),
      podsOn: Map.groupBy(pods, (pod) => (nodeNames.has(pod.node) ? pod.node : null)),
      spreads: frame.spreads.filter((spread) => showSystem || !workloads.get(spread.workload).system),
      labelKeys: [...new Set([...model.get("labels"), ...frame.labels])].filter((key) => key !== groupBy),
      selectedNode: model.get("node"),
      selectedPod: model.get("pod"),
      inspection: inspection?.uid === model.get("pod") ? inspection : null,
      threatened: new Set(model.get("threatened")),
      notice: model.get("notice"),
      outage: !this.feed.comm_live ? KERNEL_GONE : !frame.connected && CLUSTER_GONE,
      changesWithTime: fresh.size + ghosts.length + Object.keys(frame.deadlines).length > 0,
    };
  }

  set(name, value) {
    this.model.set(name, value);
    this.model.save_changes();
  }

  listen(signal) {
    const on = (type, handler) => this.root.addEventListener(type, handler, { signal });
    on("click", ({ target }) => {
      const pod = target.closest("[data-pod]")?.dataset.stop;
      const node = target.closest("[data-node]")?.dataset.node;
      if (pod) this.set("pod", pod === this.model.get("pod") ? "" : pod);
      else if (node) this.set("node", node);
      else if (target.dataset.action === "deselect") this.set("pod", "");
    });
    on("change", ({ target }) => {
      if (target.dataset.action === "group") this.set("group_by", target.value);
      if (target.dataset.action === "system") this.showSystem = target.checked;
      this.schedule();
    });
    on("focusin", ({ target }) => {
      this.tabStop = target.dataset.stop ?? this.tabStop;
      placeTabStop(this.root, this.tabStop);
    });
    on("keydown", (event) => (event.key === "Escape" ? this.set("pod", "") : moveFocus(this.root, event)));
    keepPlainKeys(this.root, signal);
  }
}

export async function render({ model, el }) {
  // Every board of a kernel reads the same feed, so a change crosses the wire once.
  const feed = await model.widget_manager.get_model(model.get("feed_id"));
  const root = el.appendChild(document.createElement("div"));
  root.className = "sl-board";
  const view = new BoardView(model, feed, root);
  const listeners = new AbortController();
  view.listen(listeners.signal);
  view.draw();

  // Countdowns run on the kernel's clock, which need not be the browser's.
  const setClock = () => (view.clockOffset = feed.get("sent_at") - Date.now() / 1000);
  feed.on("change:sent_at", setClock);
  feed.on("change:base change:changes comm_live_update", view.schedule);
  model.on("change", view.schedule);
  const sight = new IntersectionObserver((entries) => {
    view.visible = entries.at(-1).isIntersecting;
    if (!view.visible) view.traffic.forget();
    view.schedule();
  }, { rootMargin: "200px" });
  sight.observe(root);

  return () => {
    view.visible = false;
    sight.disconnect();
    listeners.abort();
    feed.off(null, setClock);
    feed.off(null, view.schedule);
    model.off("change", view.schedule);
  };
}
