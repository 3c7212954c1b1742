import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const python = process.env.DOMINOES_PYTHON ?? `${root}.venv/bin/python`;

/** The JSON that a module of this folder prints. */
export const printedBy = (module, ...args) =>
  JSON.parse(execFileSync(python, ["-m", `tests.js.${module}`, ...args], { cwd: root, maxBuffer: 2 ** 28 }));
