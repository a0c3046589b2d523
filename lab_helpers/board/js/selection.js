// The selected pod, and how it is explained in the step that is shown.

export class Selection {
  uid = "";
  name = "";
  #asked = null; // the step that the kernel was asked about
  #answer = null;
  #stepping = null;

  constructor(send) {
    this.send = send;
  }

  choose(pod, player) {
    this.stopStepping(player);
    [this.uid, this.name, this.#asked, this.#answer] = [pod?.uid ?? "", pod?.name ?? "", null, null];
  }

  /** The recording explains most pods. For the others the kernel is asked, one step at a time. */
  at({ recording, index, step, isLive }) {
    const pod = recording.frameAt(index).pods.get(this.uid);
    if (!pod) return { stepping: null };
    let [inspection, decision] = ["inspections", "decisions"].map((part) => recording.explanation(part, index, this.uid));
    if (!inspection) {
      if (!this.#asked && this.#answer?.step !== step) {
        this.#asked = step;
        this.send({ type: "explain", id: step.id, uid: this.uid });
      }
      // Live, the last answer may stand until the next arrives. The past must be exact.
      if (this.#answer?.step === step || isLive) ({ inspection, decision } = this.#answer ?? {});
    }
    return { pod, inspection, decision: this.#stepping?.decision ?? decision, stepping: this.#stepping?.at ?? null };
  }

  /** Why there is no explanation. */
  lack({ step }, hold) {
    if (this.#answer?.step === step) return "This step is too far back to be explained.";
    return hold ? `The recording does not explain this pod. ${hold}` : "Looking…";
  }

  answer({ uid, explanations }) {
    if (uid !== this.uid || !this.#asked) return;
    this.#answer = { step: this.#asked, inspection: explanations.inspections[uid], decision: explanations.decisions[uid] };
    this.#asked = null;
  }

  /** Goes to the step in which the scheduler decided, or else the first that shows the result. */
  startStepping(player) {
    const { pod, decision } = this.at(player);
    let found = player.index;
    for (let index = found; index >= 0; index--) {
      const { about, kind, changes } = player.recording.steps[index];
      const view = changes.pods?.[this.uid];
      const isDecision = about.includes(this.uid) && ["placed", "waiting"].includes(kind);
      if (view && view.node !== pod.node) break;
      if (view || isDecision) found = index;
      if (isDecision) break;
    }
    this.#stepping = { decision, at: 0, from: player.mode === "following" ? null : player.index };
    player.seek(found);
  }

  stepTo(at) {
    this.#stepping.at = Math.max(0, Math.min(at, this.#stepping.decision.steps.length - 1));
  }

  stepBy(count) {
    if (this.#stepping) this.stepTo(this.#stepping.at + count);
  }

  get isStepping() {
    return Boolean(this.#stepping);
  }

  /** With a player, it goes back to where the stepping began. */
  stopStepping(player) {
    const stepping = this.#stepping;
    this.#stepping = null;
    if (stepping?.from === null) player?.goLive();
    else if (stepping) player?.seek(stepping.from);
  }
}
