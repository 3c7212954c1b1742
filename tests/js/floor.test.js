import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";

import { ESLint } from "eslint";
import stylelint from "stylelint";

import { floor, isIn } from "../../scripts/browser-floor.js";

const eslint = new ESLint({ overrideConfig: { rules: { "no-unused-vars": "off" } } });

async function scriptComplaints(code) {
  const [{ messages }] = await eslint.lintText(`const x = [];\n${code}`, { filePath: "static/js/lib/new.js" });
  return messages;
}

async function styleComplaints(code) {
  const { results } = await stylelint.lint({ code, codeFilename: "static/css/new.css" });
  return results[0].warnings;
}

const NEWER_SCRIPTS = [
  "x.toSorted()",
  "x.toReversed()",
  "x.toSpliced(0, 1)",
  "x.with(0, 1)",
  "x.findLast(Boolean)",
  "new Set().union(x)",
  "Object.groupBy(x, String)",
  "Promise.withResolvers()",
  "AbortSignal.timeout(1)",
  "URL.canParse('')",
  "structuredClone(x)",
  "requestIdleCallback(String)",
  "new CompressionStream('gzip')",
  "crypto.randomUUID()",
  "x.requestSubmit()",
  "x.showPopover()",
  "x.checkVisibility()",
  "x.inert = true",
  "x.style.translate = '0'",
  "/(?<=a)b/.test('')",
  "new RegExp('(?<!a)b')",
  "/a/v.test('')",
  "class A { static {} }",
  "await x",
];

const NEWER_STYLES = [
  "a { color: light-dark(red, blue) }",
  ":root { --ink: light-dark(red, blue) }",
  "a { color: color-mix(in srgb, red, blue) }",
  "a { color: oklch(0 0 0) }",
  "a { color: rgb(from red r g b) }",
  "@media (width < 40rem) { a { color: red } }",
  "@container (min-width: 4rem) { a { color: red } }",
  "@layer base { a { color: red } }",
  "a { width: 5cqw }",
  "a { height: 5dvh }",
  "a { b { color: red } }",
  "a { @media (hover: none) { color: red } }",
  "a,\nb:has(i) { color: red }",
  "a:nth-child(2 of .b) { color: red }",
  "a { translate: 1px }",
  "a { overflow: clip }",
  "a { grid-template-columns: subgrid }",
  "a { user-select: none }",
  "a { mask-image: none }",
  "a { backdrop-filter: none }",
];

for (const code of NEWER_SCRIPTS) {
  test(`the lint refuses ${code}`, async () => assert.notDeepEqual(await scriptComplaints(code), []));
}

for (const code of NEWER_STYLES) {
  test(`the lint refuses ${code}`, async () => assert.notDeepEqual(await styleComplaints(code), []));
}

test("the lint passes what the oldest browsers have", async () => {
  assert.deepEqual(await scriptComplaints("class A { #a = x.at(-1) ?? [...x].sort(); b = () => this.#a; }"), []);
  const styles = "@media (max-width: 40rem) { a:is(b, i) { -webkit-user-select: none; user-select: none } }";
  assert.deepEqual(await styleComplaints(styles), []);
});

test("the line for old browsers shows in the version before each of the oldest, and in none from then on", () => {
  const { browsers, css } = createRequire(import.meta.url)("@mdn/browser-compat-data");
  const [, condition] = /@supports (.*) {\s*#too-old/.exec(readFileSync("static/css/common/site.css", "utf8"));
  const features = [...condition.matchAll(/\(([a-z-]+):/g)].map(([, name]) => css.properties[name]);
  for (const { name, version: oldest } of floor) {
    for (const version of Object.keys(browsers[name].releases).map(parseFloat)) {
      const isHidden = features.every((feature) => isIn({ name, version }, feature));
      assert.equal(isHidden, version >= oldest, `${name} ${version}`);
    }
  }
});

test("the dark theme is the same whether the system or the player chose it", () => {
  const names = readdirSync("static/css", { recursive: true }).filter((name) => name.endsWith(".css"));
  const styles = names.map((name) => readFileSync(`static/css/${name}`, "utf8"));
  const rules = (pattern) => [...styles.join("").matchAll(pattern)].map(([, rule]) => rule.replace(/\s/g, ""));
  const bySystem = rules(/:root:not\(\[data-theme="light"\]\)([^}]*)/g);
  assert.ok(bySystem.length > 0);
  assert.deepEqual(rules(/:root\[data-theme="dark"\]([^}]*)/g), bySystem);
});
