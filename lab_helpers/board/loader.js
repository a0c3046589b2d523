// The one module that the dock or anywidget loads. It hands the files of js/ to the browser, each as a module.
//
// They come from the kernel as text, since no address of ours is served in every editor. A module
// at a blob: address has no folder for "./dom.js" to be in, and Firefox ignores an import map that
// is added to a running page. So each such name is given the address of that file's blob, which
// must exist first: the files can't import each other in a circle.

export async function importFrom(sources, entry) {
  const addresses = new Map();
  const addressOf = (name) => {
    if (!addresses.has(name)) {
      let source = sources[name];
      for (const other in sources) source = source.replaceAll(`"./${other}"`, () => `"${addressOf(other)}"`);
      const parts = [source, `\n//# sourceURL=schedlab/${name}`]; // names it in a stack trace
      addresses.set(name, URL.createObjectURL(new Blob(parts, { type: "text/javascript" })));
    }
    return addresses.get(name);
  };
  try {
    return await import(addressOf(entry));
  } finally {
    addresses.forEach((address) => URL.revokeObjectURL(address));
  }
}

const KERNEL_GONE = "The kernel has stopped or restarted. Run the notebook's first cell, and then this one, again.";
let board;

/** A board in a cell, as anywidget asks for it. */
async function render({ model, el }) {
  board ??= importFrom(model.get("modules"), "board.js");
  const view = new (await board).BoardView(el, { send: (message) => model.send(message) });
  const receive = (text) => view.receive(JSON.parse(text));
  const widget = await model.widget_manager.get_model(model.get("own_id")); // `model` hides its comm
  const followKernel = () => ((view.outage = widget.comm_live ? "" : KERNEL_GONE), view.schedule());
  model.on("msg:custom", receive);
  widget.on("comm_live_update", followKernel);
  model.send({ type: "hello" });
  return () => {
    view.close();
    model.off("msg:custom", receive);
    widget.off("comm_live_update", followKernel);
  };
}

export default { render };
