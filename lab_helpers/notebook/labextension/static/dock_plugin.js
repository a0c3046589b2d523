const BOARD = "application/vnd.schedlab.board+json";
const WIDGET = "application/vnd.jupyter.widget-view+json";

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

export const dockPlugin = async (load) => {
  const { INotebookTracker } = await load("@jupyterlab/notebook");
  const { Panel } = await load("@lumino/widgets");
  const activate = (_app, notebooks) => {
    document.head.appendChild(document.createElement("style")).textContent = STYLE;
    const extend = ({ content, sessionContext }) => {
      content.rendermime.addFactory(boardRenderer(content.rendermime, sessionContext, Panel), -20);
    };
    notebooks.forEach(extend);
    notebooks.widgetAdded.connect((_tracker, panel) => extend(panel));
  };
  return { id: "schedlab:notebook", autoStart: true, requires: [INotebookTracker], activate };
};
