// The account page.

import { showChoice } from "../notify/choice.js";
import { offerFaces } from "../site/face-choice.js";

showChoice();
offerFaces(Number(document.querySelector("[data-my-face]")?.getAttribute("data-my-face")));

// A new token is shown in the answer to a form. A reload should fetch the account page, and not send the form again.
const accountUrl = document.querySelector("[data-reload]")?.getAttribute("data-reload");
if (accountUrl) history.replaceState(null, "", accountUrl);
