// A club's page: keeps it live. While it is in front, that also counts this member as here.

import { find } from "../lib/dom.js";
import "../site/copy.js";
import { watch } from "../site/live.js";
import { showLocalDates } from "../site/local-dates.js";
import "./notices.js";

/** The parts that are not pushed depend on these, so a change needs a new page. */
function identity() {
  const { code, name, runs } = find("#club-facts").dataset;
  return JSON.stringify([code, name, runs]);
}

const loadedAs = identity();
watch({
  page: "club",
  code: find("#club-facts").dataset.code,
  prepare: showLocalDates,
  shown: () => identity() === loadedAs || location.reload(),
});

const share = Reflect.get(navigator, "share")?.bind(navigator);
const url = /** @type {HTMLInputElement} */ (find("#club-url")).value;
find("#share-link").hidden = !share;
find("#share-link").addEventListener("click", () => share({ title: document.title, url }).catch(() => {}));
