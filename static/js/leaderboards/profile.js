// Blocking and unblocking a player from their profile.

import { find } from "../lib/dom.js";
import { api } from "../lib/http.js";

const button = document.querySelector("[data-block]");
button?.addEventListener("click", async () => {
  try {
    await api(button.getAttribute("data-block") ?? "", {});
    location.reload();
  } catch (error) {
    const notice = find("#block-error");
    notice.textContent = /** @type {Error} */ (error).message;
    notice.hidden = false;
    notice.scrollIntoView({ block: "nearest" });
  }
});
