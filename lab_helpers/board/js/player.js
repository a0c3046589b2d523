// Which step of the recording is shown. A cluster is faster than the eye, so new steps are shown
// one after another, and the picture is live only once it has caught up.
import { beginsChapter, beginsScene, Recording } from "./recording.js";

export const PACES = { slow: 2, normal: 1, off: 0 };
const STEP_MS = 1100;
const SHORTEST_MS = 90;
const BURST_MS = 12000; // a long burst is played faster, to fit in this
const MOST_BEHIND = 150;
const PACE_KEY = "schedlab:pace";

export class Player {
  recording = new Recording();
  index = -1;
  /** "following" new steps, "playing" old ones, or "paused". */
  mode = "following";
  pace = localStorage.getItem(PACE_KEY) in PACES ? localStorage.getItem(PACE_KEY) : "normal";
  #shownAt = -Infinity;
  #burstStart = 0;
  #stopAt = null;
  #timer;

  constructor(onChange) {
    this.onChange = onChange;
  }

  get step() {
    return this.recording.steps[this.index];
  }

  get isLive() {
    return this.mode === "following" && this.index === this.recording.last;
  }

  /** Another copy of the recording keeps the place of someone who is looking at the past. */
  load(recording) {
    const place = this.mode !== "following" && this.step ? recording.indexOf(this.step.id) : Infinity;
    this.recording = recording;
    if (place > recording.last) this.goLive();
    else this.seek(place);
  }

  add(steps) {
    if (this.isLive) this.#burstStart = this.index;
    steps.forEach((step) => this.recording.put(step));
    this.#advance();
  }

  setPace(pace) {
    localStorage.setItem(PACE_KEY, (this.pace = pace));
    this.#advance();
  }

  goLive() {
    this.#move("following", this.recording.last);
    this.#shownAt = -Infinity;
  }

  /** For someone who is about to change the cluster. A burst that is being shown goes on. */
  leavePast() {
    if (this.mode !== "following") this.goLive();
  }

  seek(index) {
    this.#move("paused", Math.max(0, Math.min(index, this.recording.last)));
  }

  stepBy(count) {
    if (this.index + count > this.recording.last) this.goLive();
    else this.seek(this.index + count);
  }

  /** Plays a chapter from the frame before it. So asking twice goes a chapter further back. */
  replay(index, stopAt = null) {
    const first = this.recording.findBack(index, beginsChapter);
    this.#move("playing", stopAt === null ? Math.max(0, first - 1) : first, stopAt);
  }

  togglePlaying() {
    if (this.mode !== "paused") this.seek(this.index);
    else if (this.index === this.recording.last) this.goLive();
    else this.#move("playing", this.index + 1);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #move(mode, index, stopAt = null) {
    Object.assign(this, { mode, index });
    [this.#shownAt, this.#burstStart, this.#stopAt] = [performance.now(), index, stopAt];
    this.#advance();
  }

  #advance = () => {
    const { recording } = this;
    this.stop();
    if (this.mode === "following") this.index = Math.max(this.index, this.#firstWorthShowing());
    while (this.mode !== "paused" && this.index < recording.last && this.index !== this.#stopAt) {
      const wait = this.#shownAt + this.#dwell() - performance.now();
      if (wait > 0) {
        this.#timer = setTimeout(this.#advance, wait);
        break;
      }
      [this.index, this.#shownAt] = [this.index + 1, performance.now()];
    }
    if (this.index === this.#stopAt) [this.mode, this.#stopAt] = ["paused", null];
    if (this.mode === "playing" && this.index === recording.last) this.mode = "following";
    this.onChange();
  };

  /** What came before a new scene is over, and so is all that a hidden page did not show. */
  #firstWorthShowing() {
    const { recording } = this;
    const skipsAll = document.hidden || recording.last - this.index > MOST_BEHIND || this.index < 0;
    return skipsAll ? recording.last : recording.findBack(recording.last, beginsScene);
  }

  #dwell() {
    const { recording, step } = this;
    const length = step.kind === "failed" || step.kind === "passed" ? 2 * STEP_MS : STEP_MS;
    if (this.mode === "playing") return length * (PACES[this.pace] || 1);
    if (beginsScene(step)) return 0;
    // Hurry to a change that the learner has made since.
    const newest = recording.steps[recording.findBack(recording.last, beginsChapter)];
    const isOvertaken = newest.id > step.id && !["trial", "restored"].includes(newest.kind);
    const share = isOvertaken ? 0 : Math.min(1, BURST_MS / STEP_MS / (recording.last - this.#burstStart));
    return Math.max(SHORTEST_MS, length * share) * PACES[this.pace];
  }
}
