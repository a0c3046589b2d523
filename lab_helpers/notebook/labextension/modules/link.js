// The line from one notebook to the dock in its kernel: see notebook/dock.py.

const TARGET = "schedlab.dock";
const BUSY_MS = 500; // every message makes the kernel busy for a moment

/** Its events are "message", with the message as `detail`, and "change". */
export class Link extends EventTarget {
  isBusy = false;
  /** False until the kernel has said whether it has a dock. */
  isKnown = false;
  #comm = null;
  #busyTimer;

  constructor(session) {
    super();
    this.session = session;
    session.kernelChanged.connect(() => this.#attach());
    session.connectionStatusChanged.connect((_, status) => (status === "connected" ? this.#find() : this.#use(null)));
    session.statusChanged.connect((_, status) => this.#follow(status));
    session.ready.then(() => this.#attach());
  }

  get isLive() {
    return Boolean(this.#comm);
  }

  send(message) {
    if (this.#comm && !this.#comm.isDisposed) this.#comm.send(message);
  }

  #attach() {
    const kernel = this.session.session?.kernel;
    if (kernel && kernel === this.kernel) return;
    this.kernel = kernel;
    this.isKnown = !kernel;
    this.#use(null);
    kernel?.registerCommTarget(TARGET, (comm) => this.#use(comm, "seen"));
    if (kernel?.connectionStatus === "connected") this.#find();
  }

  /** After a reload or a lost connection, the kernel may have a dock already. */
  async #find() {
    const { kernel } = this;
    const reply = await kernel?.requestCommInfo({ target_name: TARGET }).catch(() => null);
    if (!reply || kernel !== this.kernel) return;
    const [id] = Object.keys(reply.content.comms ?? {});
    this.isKnown = true;
    if (id && !this.#comm) this.#use(this.#comms.get(id) ?? kernel.createComm(TARGET, id), "hello");
    else this.#changed();
  }

  #comms = new Map(); // JupyterLab makes each only once

  #use(comm, greeting) {
    this.#comm = comm;
    if (comm) {
      this.#comms = new Map([[comm.commId, comm]]);
      this.isKnown = true;
      // On the kernel's main thread, so that a button and a cell never change the cluster at once.
      comm.commsOverSubshells = "disabled";
      comm.onMsg = ({ content }) => void this.dispatchEvent(new CustomEvent("message", { detail: JSON.parse(content.data.text) }));
      comm.onClose = () => void (this.#comm === comm && this.#use(null));
      comm.send({ type: greeting });
    }
    this.#changed();
  }

  #follow(status) {
    if (["restarting", "autorestarting", "dead"].includes(status)) this.#use(null);
    clearTimeout(this.#busyTimer);
    const set = (isBusy) => {
      if (isBusy === this.isBusy) return;
      this.isBusy = isBusy;
      this.#changed();
    };
    if (status === "busy") this.#busyTimer = setTimeout(set, BUSY_MS, true);
    else set(false);
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
