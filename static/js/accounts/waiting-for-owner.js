// Goes on by itself once the site's owner has answered. This browser has no login yet, so no socket can tell it.

import { find } from "../lib/dom.js";
import { requestJson } from "../lib/http.js";

const ASK_EVERY_MS = 1500;

async function ask() {
  const { waiting } = await requestJson("?answer").catch(() => ({ waiting: true }));
  if (waiting) setTimeout(ask, ASK_EVERY_MS);
  else /** @type {HTMLFormElement} */ (find("#go-on")).submit();
}

ask();
