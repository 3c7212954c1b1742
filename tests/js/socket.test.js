import assert from "node:assert/strict";
import { test } from "node:test";

import { Socket } from "../../static/js/lib/socket.js";

const answers = (status) => async () => ({ status });
const refuses = () => Promise.reject(new TypeError());
const isSilent = (signal) => new Promise((_, reject) => signal.addEventListener("abort", reject));
const answersAfter = (ms) => (signal) =>
  Promise.race([isSilent(signal), new Promise((resolve) => setTimeout(resolve, ms, { status: 204 }))]);

/** A page with one Socket, on a fake clock. `page.server` decides what becomes of a request. */
function openPage({ mock }) {
  mock.timers.enable({ apis: ["setTimeout"] });
  // The longest pauses that the jitter allows.
  mock.method(Math, "random", () => 1);
  const page = { sockets: [], requests: 0, server: answers(204) };
  Object.assign(globalThis, {
    location: { origin: "http://table.test" },
    addEventListener() {},
    document: { addEventListener() {} },
    fetch(url, { signal }) {
      page.requests++;
      return page.server(signal);
    },
    WebSocket: class {
      static OPEN = 1;
      constructor() {
        page.sockets.push(this);
      }
      close() {
        this.isClosed = true;
      }
    },
  });
  page.pass = async (ms) => {
    for (let passed = 0; passed < ms; passed += 100) {
      mock.timers.tick(100);
      await new Promise(setImmediate);
    }
  };
  page.loseSocket = (code = 1006) => page.sockets.at(-1).onclose({ code });
  new Socket("/ws", { quietMs: 15_000, onMessage() {}, onLoss() {}, onSignOut() {} });
  return page;
}

for (const [outage, server] of Object.entries({ refusal: refuses, "proxy's error": answers(502), silence: isSilent })) {
  test(`no socket is tried during ten minutes of ${outage}, and one within 2 s of their end`, async (context) => {
    const page = openPage(context);
    page.server = server;
    page.loseSocket();
    await page.pass(600_000);
    assert.equal(page.sockets.length, 1);
    assert.ok(page.requests <= 300);
    page.server = answers(204);
    await page.pass(2_000);
    assert.equal(page.sockets.length, 2);
  });
}

test("a link on which every answer takes 6 s gets one socket", async (context) => {
  const page = openPage(context);
  page.server = answersAfter(6_000);
  page.loseSocket();
  await page.pass(15_000);
  assert.equal(page.sockets.length, 2);
});

test("a slow handshake is given a minute while the server answers", async (context) => {
  const page = openPage(context);
  await page.pass(59_000);
  assert.deepEqual([page.sockets.length, page.sockets[0].isClosed, page.requests], [1, undefined, 1]);
  await page.pass(2_000);
  assert.deepEqual([page.sockets.length, page.sockets[0].isClosed], [2, true]);
});

test("a handshake is given up once the server is gone", async (context) => {
  const page = openPage(context);
  page.server = refuses;
  await page.pass(12_100);
  assert.ok(page.sockets[0].isClosed);
});

test("sockets that fail while the server answers are tried less and less often", async (context) => {
  const page = openPage(context);
  for (let passed = 0; passed < 60_000; passed += 100) {
    if (!page.sockets.at(-1).isClosed) page.loseSocket();
    await page.pass(100);
  }
  assert.equal(page.sockets.length, 11);
});

test("nothing is tried after the login has ended", async (context) => {
  const page = openPage(context);
  page.loseSocket(4001);
  await page.pass(60_000);
  assert.deepEqual([page.sockets.length, page.requests], [1, 0]);
});
