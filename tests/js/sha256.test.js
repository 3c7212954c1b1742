import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { sha256 } from "../../static/js/room/scores/sha256.js";

test("agrees with Node's SHA-256 at every length over several blocks, and beyond ASCII", () => {
  for (let length = 0; length < 700; length++) {
    const text = "6-3|é🁫,".repeat(100).slice(0, length);
    assert.equal(sha256(text), createHash("sha256").update(text).digest("hex"), `length ${length}`);
  }
});
