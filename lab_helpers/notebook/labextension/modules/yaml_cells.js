// Cells that hold YAML: their colours, their indents, and what Tab does in them.

const YAML = "text/x-yaml";
const INDENT = 2;
// The notes that notebook/completion/words.py gives to its suggestions.
const OUR_NOTES = ["required", "field", "value", "cluster", "cell"];

const magicOf = (source) => /^\s*%%(apply|scheduler)\b/.exec(source)?.[1];
const magicIn = (state) => magicOf(state.sliceDoc(0, 200));

/** Highlight a cell as YAML for as long as it begins with %%apply or %%scheduler. */
function highlightYamlCells(notebook) {
  const watched = new WeakSet();
  const watchCells = () => {
    for (const cell of notebook.model?.cells ?? []) {
      if (cell.type !== "code" || watched.has(cell)) continue;
      watched.add(cell);
      const choose = () => {
        if (magicOf(cell.sharedModel.getSource())) cell.mimeType = YAML;
        else if (cell.mimeType === YAML) cell.mimeType = notebook.codeMimetype;
      };
      cell.contentChanged.connect(choose);
      cell.mimeTypeChanged.connect(choose); // the notebook resets it when a kernel connects
      choose();
    }
  };
  notebook.model.cells.changed.connect(watchCells);
  watchCells();
}

/** The column in which the line after this one most likely begins. */
function indentAfter(line) {
  const [, lead, rest] = /^( *(?:- +)*)(.*)/.exec(line.replace(/(^|\s)#.*/, "$1"));
  const opensMore = /(:|: +[|>][+-]?)\s*$/.test(rest) || rest.split(/[[{]/).length > rest.split(/[\]}]/).length;
  if (opensMore) return lead.length + INDENT;
  const isField = /^[^[{].*?: /.test(rest);
  return isField || !lead.includes("-") ? lead.length : lead.lastIndexOf("-");
}

/** Whether the cursor is on an empty line, and as far right as the line above allows. */
function isFullyIndented({ doc, selection: { main } }) {
  const line = doc.lineAt(main.head);
  if (!main.empty || line.text.trim()) return false;
  const above = doc.sliceString(0, line.from).split("\n").findLast((text) => /^\s*[^\s#]/.test(text));
  if (!above) return false;
  return main.head - line.from >= indentAfter(above);
}

/** A CodeMirror extension. It reads the cell each time, so nothing is to undo when the magic goes. */
function yamlEditing({ Prec, keymap, indentUnit, indentService, StateCommands }, showSuggestions) {
  const complete = ({ state, dom }) => {
    if (magicIn(state) !== "apply" || !dom.closest(".jp-Notebook")) return false;
    showSuggestions();
    return true;
  };
  // Inside a line JupyterLab would show Python's help. It asks `dom`, so give it one outside the cell.
  const dedent = ({ state, dispatch }) =>
    Boolean(magicIn(state)) && StateCommands.dedentIfNotLaunchingTooltip({ state, dispatch, dom: document.body });
  return Prec.highest([
    indentUnit.computeN(["doc"], (state) => (magicIn(state) ? [" ".repeat(INDENT)] : [])),
    indentService.of((context, at) => {
      if (!magicIn(context.state)) return undefined;
      const { text } = context.lineAt(at, -1);
      return text.trim() ? indentAfter(text) : null; // null keeps the line's own indent
    }),
    keymap.of([
      { key: "Tab", run: (view) => isFullyIndented(view.state) && complete(view), shift: dedent },
      { key: "Ctrl-Space", run: complete },
    ]),
  ]);
}

const isSamePlace = (one, other) => one.doc.eq(other.doc) && one.selection.eq(other.selection);

/**
 * Types the space, new line or dash that all suggestions begin with, and returns them without it.
 * In the list it would be hard to read, and JupyterLab sorts suggestions by name if they begin alike.
 */
function typeLead(view, { start, end, items }) {
  const [lead] = /^\s*(- )?/.exec(items[0].label);
  const selection = { anchor: view.state.selection.main.head + lead.length };
  if (lead) view.dispatch({ changes: { from: start, insert: lead }, selection, scrollIntoView: true });
  return {
    start: start + lead.length,
    end: end + lead.length,
    items: items.map(({ label, type }) => ({ label: label.slice(lead.length), type })),
  };
}

/** JupyterLab can't turn a source of suggestions off for one cell, so this wraps its two sources. */
function offerOnlyYaml({ ContextCompleterProvider, KernelCompleterProvider }, showSuggestions) {
  const isYaml = ({ editor }) => editor?.model.mimeType === YAML && magicIn(editor.state);

  // This one offers any word of the cell, and moves the start of the kernel's suggestions.
  const { isApplicable } = ContextCompleterProvider.prototype;
  ContextCompleterProvider.prototype.isApplicable = async function (context) {
    return isYaml(context) !== "apply" && isApplicable.call(this, context);
  };

  // JupyterLab drops a reply that takes over a second. So wait for the kernel here, and then have
  // JupyterLab ask again for the reply that is ready.
  let ready = null;
  const { fetch } = KernelCompleterProvider.prototype;
  KernelCompleterProvider.prototype.fetch = async function (request, context, ...rest) {
    if (!isYaml(context)) return fetch.call(this, request, context, ...rest);
    const view = context.editor.editor;
    const [asked, waiting] = [view.state, ready];
    ready = null;
    if (waiting && isSamePlace(waiting.state, asked)) return waiting.reply;

    const reply = await fetch.call(this, request, context, ...rest);
    // Until `open_lab` has run, the kernel answers with Python's names.
    const items = reply.items.filter(({ type }) => OUR_NOTES.includes(type));
    if (items.length && view.hasFocus && isSamePlace(view.state, asked)) {
      ready = { reply: typeLead(view, { ...reply, items }), state: view.state };
      showSuggestions();
    }
    return { ...reply, items: [] };
  };
}

export const yamlCells = async (load) => {
  const { INotebookTracker } = await load("@jupyterlab/notebook");
  const { IEditorExtensionRegistry, EditorExtensionRegistry, StateCommands } = await load("@jupyterlab/codemirror");
  const { Prec } = await load("@codemirror/state");
  const { keymap } = await load("@codemirror/view");
  const { indentUnit, indentService } = await load("@codemirror/language");
  const completer = await load("@jupyterlab/completer");

  const activate = (app, notebooks, editorExtensions) => {
    notebooks.forEach(({ content }) => highlightYamlCells(content));
    notebooks.widgetAdded.connect((_tracker, { content }) => highlightYamlCells(content));

    const showSuggestions = () => void app.commands.execute("completer:invoke-notebook");
    offerOnlyYaml(completer, showSuggestions);
    const editing = yamlEditing({ Prec, keymap, indentUnit, indentService, StateCommands }, showSuggestions);
    // The registry serves each editor as it is made, which for a cell out of sight is late.
    editorExtensions.addExtension({
      name: "schedlab:yaml-cells",
      factory: ({ model }) =>
        model.sharedModel.cell_type === "code" ? EditorExtensionRegistry.createImmutableExtension(editing) : null,
    });
  };
  const requires = [INotebookTracker, IEditorExtensionRegistry];
  return { id: "schedlab:yaml-cells", autoStart: true, requires, activate };
};
