/** Run checks.py in Pyodide: `node tests/pyodide/run.js WHEEL...`. */

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const wheels = process.argv.slice(2);
const project = fileURLToPath(new URL("../..", import.meta.url));

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/project", project);
pyodide.runPython("import sys; sys.path.insert(0, '/project')");
const sitePackages = pyodide.runPython("import site; site.getsitepackages()[0]");
for (const wheel of wheels) {
  const bytes = new Uint8Array(readFileSync(wheel));
  pyodide.unpackArchive(bytes, "wheel", { extractDir: sitePackages });
}
try {
  await pyodide.runPythonAsync("from tests.pyodide import checks\nawait checks.main()");
  process.exit(0);
} catch (error) {
  console.error(error.message); // left to itself, Node would print all of Pyodide's source too
  process.exit(1);
}
