// The site's JSON API, as a signed-in page calls it.

import { gettext } from "./i18n.js";

export class ApiError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export const csrfToken = () => document.querySelector('meta[name="csrf-token"]')?.getAttribute("content") ?? "";

/**
 * @param {string} path Below /api/v1/.
 * @param {object} [body] Makes the request a POST.
 * @returns {Promise<any>}
 */
export async function api(path, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  let response, answer;
  try {
    response = await fetch(`/api/v1/${path}`, body && { method: "POST", headers, body: JSON.stringify(body) });
    answer = await response.json();
  } catch {
    throw new ApiError("unavailable", gettext("The site cannot be reached. Try again in a moment."));
  }
  if (!response.ok) throw new ApiError(answer.code, answer.message);
  return answer;
}
