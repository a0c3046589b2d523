// The one module that anywidget loads. It hands the files of js/ to the browser, each as a module.
//
// They come from the kernel as text, since no address of ours is served in every editor. A module
// at a blob: address has no folder for "./dom.js" to be in, and Firefox ignores an import map that
// is added to a running page. So each such name is given the address of that file's blob, which
// must exist first: the files can't import each other in a circle.

async function importFrom(sources, entry) {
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

let board;

async function render(context) {
  board ??= importFrom(context.model.get("modules"), "board.js");
  return (await board).render(context);
}

export default { render };
