// Every request that a page makes of the site.

import { gettext } from "./i18n.js";

// On a link that has died silently, the browser's own time-out takes minutes.
const ANSWER_MS = 15_000;
const FIRST_PAUSE_MS = 1_000;
const LONGEST_PAUSE_MS = 8_000;
const CSRF_COOKIE = /(?:^|; )csrftoken=(\w+)/;

export class ApiError extends Error {
  /** @param {string} code @param {string} message @param {any} [answer] The whole of the site's refusal. */
  constructor(code, message, answer) {
    super(message);
    this.code = code;
    this.answer = answer;
  }
}

const unreachable = () => new ApiError("unavailable", gettext("The site cannot be reached. Try again in a moment."));

const csrfToken = () => document.querySelector('meta[name="csrf-token"]')?.getAttribute("content") ?? "";

/** Becoming a guest, in any tab, changes the token that a page came with. The cookie has the new one. */
export const latestCsrfToken = () => CSRF_COOKIE.exec(document.cookie)?.[1] ?? csrfToken();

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
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), ANSWER_MS);
  options?.signal?.addEventListener("abort", () => stop.abort());
  let response, text;
  try {
    // The site then refuses in JSON, which tells a refusal from a proxy's page of error.
    const headers = { Accept: "application/json, */*;q=0.1", ...options?.headers };
    response = await fetch(url, { ...options, headers, signal: stop.signal });
    text = await response.text();
  } catch {
    throw unreachable();
  } finally {
    clearTimeout(timer);
  }
  if (response.ok || response.type === "opaqueredirect") return text;
  const refusal = parsed(text);
  throw refusal?.message ? new ApiError(refusal.code, refusal.message, refusal) : unreachable();
}

/**
 * @param {string} url
 * @param {object} [body] Makes the request a POST.
 * @param {string} [token] The page's own, by default, so that it cannot act for someone who has logged in since.
 * @returns {Promise<any>}
 */
export async function requestJson(url, body, token = csrfToken()) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  const answer = parsed(await request(url, body && { method: "POST", headers, body: JSON.stringify(body) }));
  if (!answer) throw unreachable();
  return answer;
}

/** A page as the browser would get it, with its headers. @param {string} path */
export const fetchPage = (path) => fetch(path);

/** A pause that ends early if the network comes back. @param {number} ms @returns {Promise<void>} */
const pause = (ms) =>
  new Promise((resolve) => {
    const end = () => {
      removeEventListener("online", end);
      resolve();
    };
    addEventListener("online", end);
    setTimeout(end, ms);
  });

/**
 * Repeats a request, which must be safe to repeat, for as long as the site cannot be reached.
 * @template Answer
 * @param {() => Promise<Answer>} ask
 * @param {(words: string) => void} onDelay Called after each failure, with words for the player.
 * @returns {Promise<Answer>}
 */
export async function persistently(ask, onDelay) {
  for (let wait = FIRST_PAUSE_MS; ; wait = Math.min(2 * wait, LONGEST_PAUSE_MS)) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "unavailable") throw error;
    }
    onDelay(gettext("The site cannot be reached. Trying again…"));
    await pause(wait);
  }
}

/** @param {string} path Below /api/v1/. @param {object} [body] */
export const api = (path, body) => requestJson(`/api/v1/${path}`, body);
