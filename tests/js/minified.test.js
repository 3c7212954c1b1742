import assert from "node:assert/strict";
import { test } from "node:test";

import { Linter } from "eslint";

import { printedBy } from "./python.js";

const LAYOUT = ["start", "end", "range", "loc", "parent", "tokens", "comments"];

function meaning(key, value) {
  if (LAYOUT.includes(key)) return undefined;
  return typeof value === "bigint" ? `${value}n` : value;
}

function syntaxTree(source) {
  const linter = new Linter();
  assert.deepEqual(linter.verify(source, {}, { allowInlineConfig: false }), []);
  return JSON.stringify(linter.getSourceCode().ast, meaning);
}

// The minifier does not parse, and would take the spaces out of a template literal inside another.
test("minifying changes no script's meaning", () => {
  const scripts = printedBy("served_scripts");
  assert.ok(scripts.length > 40);
  for (const { name, written, served } of scripts) {
    assert.ok(served.length < written.length, name);
    assert.ok(syntaxTree(served) === syntaxTree(written), name);
  }
});
