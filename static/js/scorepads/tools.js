// The bar's tools: large print, sharing the pad or its pen, and the menu.

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { preferences, setLargePrint, wants } from "../lib/storage.js";
import { dialog, isolate, write } from "../lib/widgets.js";
import "../site/copy.js";
import { dropThisPage } from "../site/kept-pages.js";
import { leaveFor } from "../site/news.js";
import { ask, attempt } from "./dialogs.js";
import { pointsInWords, sideName } from "./words.js";

/** @import {Pad} from "./pad.js" */

/** @param {Pad} pad */
export async function finishHere(pad) {
  const { state } = pad;
  const values = { totals: pointsInWords(state, state.totals), name: sideName(state, state.ahead[0] ?? 0) };
  const choices = state.may_finish ? [gettext("Finish here")] : [];
  const text = state.may_finish
    ? gettext("%(totals)s. The win goes to: %(name)s.", values)
    : gettext("It is a tie, so play on.");
  if ((await ask(gettext("Finish the match here?"), text, choices)) === null) return;
  await attempt(async () => pad.accept(await pad.call("/finish", { finished: true, rev: state.rev })));
}

function offerLargePrint() {
  const toggle = find("#large-print");
  function show() {
    const { large } = preferences();
    document.documentElement.classList.toggle("large", large);
    find("#pad").classList.toggle("numerals", wants("numerals"));
    toggle.setAttribute("aria-pressed", `${large}`);
  }
  toggle.onclick = () => {
    setLargePrint(!preferences().large);
    show();
  };
  show();
}

/** @param {Pad} pad */
function offerSharing(pad) {
  const box = dialog("sharing");
  const field = /** @type {HTMLInputElement} */ (find("input", box));
  const picture = find("img", box);
  let wantsPen = false;

  function show() {
    const { pen_path: pen, may_write: mayWrite, keeps } = pad.state.you;
    const shared = wantsPen && mayWrite && pen;
    const path = shared || location.pathname;
    find(".switch", box).hidden = !pen || !mayWrite;
    find("#share-follow").setAttribute("aria-pressed", `${!shared}`);
    find("#share-pen").setAttribute("aria-pressed", `${Boolean(shared)}`);
    find("#about-following").hidden = Boolean(shared);
    find("#about-pen").hidden = !shared;
    find("#withdraw").hidden = !shared || !keeps;
    // The field has the address at which others reach the site, which may not be this page's.
    field.value = new URL(path, field.value).href;
    if (box.open && !picture.getAttribute("src")?.startsWith(`${path}/qr`))
      picture.setAttribute("src", `${path}/qr.svg`);
  }

  /** @param {boolean} pen */
  const choose = (pen) => () => {
    wantsPen = pen;
    if (!box.open) box.showModal();
    show();
  };
  find("#share").onclick = find("#share-follow").onclick = choose(false);
  find("#share-pen").onclick = choose(true);
  // With no signal there is no picture, and it is asked for again the next time.
  picture.onerror = () => picture.removeAttribute("src");
  find("#share-link").hidden = !navigator.share;
  find("#share-link").onclick = () => navigator.share({ url: field.value }).catch(() => {});
  find("#withdraw").onclick = async () => {
    const text = gettext("They can still watch. Their link to write stops working.");
    if ((await ask(gettext("Stop others writing?"), text, [gettext("Stop them")])) === null) return;
    await attempt(async () => {
      pad.accept(await pad.call("/withdraw-pens", {}));
      box.close();
    });
  };
  pad.onChange(show);
}

/** @param {Pad} pad */
async function deletePad(pad) {
  const text = pad.state.you.club
    ? gettext("Its rounds go for everyone, and it no longer counts in the club. This cannot be undone.")
    : gettext("Its rounds go for everyone. This cannot be undone.");
  if ((await ask(gettext("Delete this pad?"), text, [gettext("Delete it")])) === null) return;
  await attempt(async () => {
    await pad.call("/delete", {});
    for (const each of pad.queue.all()) pad.queue.remove(each);
    await dropThisPage();
    leaveFor(pad.state.you.club?.url ?? "/");
  });
}

/** @param {Pad} pad */
function offerMenu(pad) {
  const box = dialog("menu");
  find("#open-menu").onclick = () => box.showModal();
  find(".choices", box).addEventListener("click", () => box.close(), true);
  find("#finish").onclick = () => finishHere(pad);
  find("#reopen").onclick = () => attempt(async () => pad.accept(await pad.call("/finish", { finished: false })));
  find("#delete").onclick = () => deletePad(pad);
  pad.onChange(() => {
    const { you, winners, sheet, is_finished_early: isEarly } = pad.state;
    const isSettled = you.may_write && !pad.unsent.length;
    find("#finish").hidden = !isSettled || winners !== null || !sheet.length;
    find("#reopen").hidden = !isSettled || !isEarly;
    find("#rename").hidden = !you.has_pen || pad.state.is_for_table;
    find("#delete").hidden = !you.keeps || pad.state.is_for_table;
    find("#to-club").hidden = !you.club;
    if (!you.club) return;
    find("#to-club").setAttribute("href", you.club.url);
    write(find("#to-club"), gettext("Go to %(name)s", { name: isolate(you.club.name) }));
  });
}

/** @param {Pad} pad */
export function offerTools(pad) {
  offerLargePrint();
  offerSharing(pad);
  offerMenu(pad);
}
