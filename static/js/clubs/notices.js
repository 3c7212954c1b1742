// Whether this member is told of new tables, saved as it is chosen.

import { find } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { showChoice } from "../notify/choice.js";

const form = /** @type {HTMLFormElement} */ (find("#club-notices"));
const wanted = /** @type {HTMLInputElement} */ (find('[name="wanted"]', form));
const failure = find("#notices-error");

wanted.addEventListener("change", async () => {
  const isWanted = wanted.checked;
  try {
    await request(form.action, { method: "POST", body: new FormData(form), redirect: "manual" });
    failure.textContent = "";
  } catch (error) {
    wanted.checked = !isWanted;
    failure.textContent = /** @type {Error} */ (error).message;
  }
  failure.hidden = !failure.textContent;
  find("#club-device").hidden = !wanted.checked;
});
showChoice();
