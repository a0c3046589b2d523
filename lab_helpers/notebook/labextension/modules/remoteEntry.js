// A prebuilt JupyterLab extension, written by hand so that there is no build step. JupyterLab
// expects a module federation container: init() is handed its packages, and get() returns ours.
// That contract is not documented, so tests/browser holds JupyterLab to it.
//
// The other files are plain modules. Each plugin is given `load`, to import JupyterLab's packages.
// They are not in static/, which browsers are told to keep for a year, upgrade or not.
(() => {
  const here = document.currentScript.src;
  const ours = (file) => import(new URL(file, here));

  let packages;
  const load = async (name) => (await Object.values(packages[name])[0].get())();

  async function get() {
    const [{ yamlCells }, { dock }] = await Promise.all([ours("yaml_cells.js"), ours("dock.js")]);
    const plugins = await Promise.all([yamlCells(load), dock(load)]);
    return () => ({ __esModule: true, default: plugins });
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.schedlab = { init: (shared) => void (packages = shared), get };
})();
