import assert from "node:assert/strict";
import { test } from "node:test";

import { ESLint } from "eslint";

const eslint = new ESLint();

async function isRefused(file, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: `static/js/${file}` });
  assert.ok(!messages.some(({ fatal }) => fatal), code);
  return messages.some(({ ruleId }) => ruleId === "site/import-order");
}

const WAYS_TO_IMPORT = [
  (path) => `import "${path}";`,
  (path) => `import("${path}");`,
  (path) => `export * from "${path}";`,
  (path) => `export { name } from "${path}";`,
  (path) => `/** @import {Name} from "${path}" */`,
  (path) => `/** @type {import("${path}").Name} */`,
];

for (const [file, path, refused] of [
  ["lib/new.js", "../board/tile.js", true],
  ["site/new.js", "../board/tile.js", true],
  ["board/input/new.js", "../../room/room.js", true],
  ["room/main.js", "../lessons/at-table.js", true],
  ["replay/new.js", "../room/room.js", true],
  ["daily/new.js", "../tournaments/seat.js", true],
  ["board/input/new.js", "../../lib/dom.js", false],
  ["room/result/new.js", "../scores/scores.js", false],
  ["a-new-feature/at-table.js", "../room/feature.js", false],
]) {
  test(`${file} ${refused ? "may not" : "may"} import ${path}`, async () => {
    for (const way of WAYS_TO_IMPORT) assert.equal(await isRefused(file, way(path)), refused, way(path));
  });
}
