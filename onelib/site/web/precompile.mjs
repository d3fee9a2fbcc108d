// Run by Node.js while the site is built, beside Pyodide's files: rewrites the zips through precompile.py.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const packs = JSON.parse(process.argv[2]);
const zips = [...packs, "python_stdlib.zip"];
const python = await loadPyodide();
for (const name of zips) python.FS.writeFile(name, readFileSync(name));
python.runPython(readFileSync("precompile.py", "utf8"));
python.globals.get("precompile")(...packs);
for (const name of zips) writeFileSync(name, python.FS.readFile(name));
