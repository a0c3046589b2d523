// A prebuilt JupyterLab extension, written by hand so that there is no build step. JupyterLab
// expects a module federation container: init() is handed its packages, and get() returns ours.
// That contract is not documented, so tests/browser holds JupyterLab to it.
(() => {
  const BOARD = "application/vnd.schedlab.board+json";
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const YAML = "text/x-yaml";

  /** Highlight a cell as YAML for as long as it begins with %%apply or %%scheduler. */
  function highlightYamlCells(notebook) {
    const watched = new WeakSet();
    const watchCells = () => {
      for (const cell of notebook.model?.cells ?? []) {
        if (cell.type !== "code" || watched.has(cell)) continue;
        watched.add(cell);
        const choose = () => {
          if (/^\s*%%(apply|scheduler)\b/.test(cell.sharedModel.getSource())) cell.mimeType = YAML;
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

  /**
   * JupyterLab prefers a widget to a picture even when the widget's kernel is long gone, and then
   * says "model not found". Draw both; the style sheet shows the picture unless the board is live.
   */
  function boardRenderer(rendermime, session, Panel) {
    class BoardOutput extends Panel {
      constructor() {
        super();
        this.addClass("sl-output");
        // ipywidgets swaps in a working factory once the kernel is connected. It then mends the
        // outputs that it knows of, which this is not, and asks the kernel for its widgets.
        session.iopubMessage.connect(() => {
          if (this.model && this.factory !== rendermime.getFactory(WIDGET)) this.renderModel(this.model);
        }, this);
      }

      async renderModel(model) {
        Object.assign(this, { model, factory: rendermime.getFactory(WIDGET) });
        [...this.widgets].forEach((widget) => widget.dispose());
        for (const mimeType of [WIDGET, "image/png", "text/plain"]) {
          if (!rendermime.getFactory(mimeType)) continue;
          const renderer = rendermime.createRenderer(mimeType);
          renderer.addClass(mimeType === WIDGET ? "sl-output-live" : "sl-output-still");
          this.addWidget(renderer);
          renderer.renderModel(model); // without a kernel, the widget's promise never settles
        }
      }
    }
    return { safe: false, mimeTypes: [BOARD], createRenderer: () => new BoardOutput() };
  }

  // The delay keeps the picture from flashing up while a live board loads.
  const STYLE = `
    .sl-output:has(.sl-board) > .sl-output-still { display: none; }
    .sl-output:not(:has(.sl-board)) > .sl-output-live { display: none; }
    .sl-output-still { animation: sl-output-wait 0.6s step-end; }
    @keyframes sl-output-wait { from { opacity: 0; } }`;

  let packages;
  const load = async (name) => (await Object.values(packages[name])[0].get())();

  async function get() {
    const { INotebookTracker } = await load("@jupyterlab/notebook");
    const { Panel } = await load("@lumino/widgets");
    const activate = (_app, notebooks) => {
      document.head.appendChild(document.createElement("style")).textContent = STYLE;
      const extend = ({ content, sessionContext }) => {
        highlightYamlCells(content);
        content.rendermime.addFactory(boardRenderer(content.rendermime, sessionContext, Panel), -20);
      };
      notebooks.forEach(extend);
      notebooks.widgetAdded.connect((_tracker, panel) => extend(panel));
    };
    const plugin = { id: "schedlab:notebook", autoStart: true, requires: [INotebookTracker], activate };
    return () => ({ __esModule: true, default: plugin });
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.schedlab = { init: (shared) => void (packages = shared), get };
})();
