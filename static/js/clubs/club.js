// A club's page: keeps it live, and says that this member is here while it is in front.

import { find } from "../lib/dom.js";
import { Socket } from "../lib/socket.js";
import { coalesced, fetchLivePart, update } from "../site/fragments.js";
import "./invitation.js";
import "./notices.js";

const QUIET_MS = 30_000;
// Nothing announces a member's coming to a table or going from it, which follows soon after they leave this page.
const AGAIN_MS = 3000;
const RECHECK_MS = 20_000;
const PLAIN_PAUSE_MS = 1000;

const facts = () => find("#club-facts").dataset;
const { code } = facts();
const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium" });
let timer = 0;

/** @param {ParentNode} part */
function showLocalDates(part) {
  for (const time of part.querySelectorAll("time")) time.textContent = dates.format(new Date(time.dateTime));
}

/** What the rest of the page depends on. @param {ParentNode} part */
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

const refresh = coalesced(async () => {
  if (document.hidden) return;
  const fresh = await fetchLivePart(`/c/${code}/live`);
  // Something between here and the site, such as a Wi-Fi login, may answer with a page of its own.
  if (fresh?.id === "club-live") show(fresh);
  find("#club-offline").hidden = fresh?.id === "club-live";
  // The more members are here, the longer each waits.
  await new Promise((resolve) => setTimeout(resolve, Number(facts().pause) - PLAIN_PAUSE_MS));
}, PLAIN_PAUSE_MS);

/** Now, and again after a while. @param {number} [delay] */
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
showLocalDates(document);
