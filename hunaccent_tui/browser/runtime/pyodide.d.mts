// The builder puts Pyodide's own script here.
export { loadPyodide } from "pyodide";
