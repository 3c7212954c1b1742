// A new token is shown in the answer to a form. Reloading should fetch the account page, and not send that again.

import { find } from "../lib/dom.js";

history.replaceState(null, "", find("[data-reload]").dataset.reload);
