// Copying and sharing a club's link.

import { copyFrom, find } from "../lib/dom.js";

const DONE_MS = 2000;
const link = /** @type {HTMLInputElement} */ (find("#club-url"));
const copy = find("#copy-link");
const share = find("#share-link");
const label = copy.textContent;

copy.addEventListener("click", async () => {
  if (!(await copyFrom(link))) return;
  copy.textContent = copy.dataset.done ?? "";
  setTimeout(() => (copy.textContent = label), DONE_MS);
});

const shareLink = Reflect.get(navigator, "share")?.bind(navigator);
share.hidden = !shareLink;
share.addEventListener("click", () => shareLink({ title: document.title, url: link.value }).catch(() => {}));
