// Cells that hold YAML.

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

export const yamlCells = async (load) => {
  const { INotebookTracker } = await load("@jupyterlab/notebook");
  const activate = (_app, notebooks) => {
    notebooks.forEach(({ content }) => highlightYamlCells(content));
    notebooks.widgetAdded.connect((_tracker, { content }) => highlightYamlCells(content));
  };
  return { id: "schedlab:yaml-cells", autoStart: true, requires: [INotebookTracker], activate };
};
