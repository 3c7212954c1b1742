// A club's page: keeps it live, and says that this member is here while it is in front.

import { find } from "../lib/dom.js";
import { Socket } from "../lib/socket.js";
import "../site/copy.js";
import { update } from "../site/fragments.js";
import { livePart } from "../site/live.js";
import { showLocalDates } from "../site/local-dates.js";
import "./notices.js";

const QUIET_MS = 30_000;
// A member who leaves this page often sits down at a table just after. Nothing announces that, so read again soon.
const AGAIN_MS = 3000;
const RECHECK_MS = 20_000;

const { code } = find("#club-facts").dataset;
let timer = 0;

/** The parts that are not read again depend on these, so a change needs a new page. @param {ParentNode} part */
function identity(part) {
  const { code, name, runs } = find("#club-facts", part).dataset;
  return [code, name, runs].join();
}

/** @param {Element} fresh */
function show(fresh) {
  if (identity(fresh) !== identity(document)) return location.reload();
  showLocalDates(fresh);
  for (const part of [...fresh.children]) update(find(`#${part.id}`), part);
}

const refresh = livePart({ url: () => `/c/${code}/live`, selector: "#club-live", show });

/** Reads now, and again after the delay. @param {number} [delay] */
function keepFresh(delay = RECHECK_MS) {
  refresh();
  clearTimeout(timer);
  timer = window.setTimeout(() => keepFresh(), delay);
}

function sayWhere() {
  socket.send({ type: document.hidden ? "away" : "here" });
  keepFresh();
}

const socket = new Socket(`/ws/v1/clubs/${code}`, {
  quietMs: QUIET_MS,
  onOpen: sayWhere,
  onMessage: ({ type }) => type === "club" && keepFresh(AGAIN_MS),
  onLoss: () => keepFresh(AGAIN_MS),
  onSignOut: () => keepFresh(AGAIN_MS),
});
document.addEventListener("visibilitychange", sayWhere);

const share = Reflect.get(navigator, "share")?.bind(navigator);
const url = /** @type {HTMLInputElement} */ (find("#club-url")).value;
find("#share-link").hidden = !share;
find("#share-link").addEventListener("click", () => share({ title: document.title, url }).catch(() => {}));
