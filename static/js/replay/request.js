// JSON from the replay's own addresses, which are not part of the public API.

import { csrfToken } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";

/** @param {string} url @param {string} [method] @returns {Promise<any>} */
export async function request(url, method = "GET") {
  const response = await fetch(url, { method, headers: { "X-CSRFToken": csrfToken() } }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new Error(answer?.message ?? gettext("The site cannot be reached. Try again in a moment."));
}
