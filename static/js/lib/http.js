// Every request that a page makes of the site.

import { gettext } from "./i18n.js";

export class ApiError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

const unreachable = () => new ApiError("unavailable", gettext("The site cannot be reached. Try again in a moment."));

const csrfToken = () => document.querySelector('meta[name="csrf-token"]')?.getAttribute("content") ?? "";

/** @param {string} text @returns {any} Null if it is not JSON, as a proxy's error page is not. */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<string>} The answer's text. Any failure is an ApiError with words for the player.
 */
export async function request(url, options) {
  let response, text;
  try {
    response = await fetch(url, options);
    text = await response.text();
  } catch {
    throw unreachable();
  }
  if (response.ok || response.type === "opaqueredirect") return text;
  const refusal = parsed(text);
  throw refusal?.message ? new ApiError(refusal.code, refusal.message) : unreachable();
}

/**
 * @param {string} url
 * @param {object} [body] Makes the request a POST.
 * @returns {Promise<any>}
 */
export async function requestJson(url, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  const answer = parsed(await request(url, body && { method: "POST", headers, body: JSON.stringify(body) }));
  if (!answer) throw unreachable();
  return answer;
}

/** @param {string} path Below /api/v1/. @param {object} [body] */
export const api = (path, body) => requestJson(`/api/v1/${path}`, body);
