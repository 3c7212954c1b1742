// Says so when a script or a style sheet fails to load, and tries again. A browser never repeats a failed import, so
// that takes a new page. This is a blocking script that imports nothing, so that it is there when the others fail.
{
  const RETRY_MS = 2000;
  /** A page that has itself been reloaded waits longer, in case the fault lasts. */
  const AFTER_RELOAD_MS = 10_000;
  /** How each of the three engines words a failed import(). It has no type of its own. */
  const FAILED_IMPORT = /dynamically imported module|Importing a module script failed/;
  /** After this many reloads the page is left as it is, since part of it may still work. */
  const MOST_RELOADS = 3;
  const RELOADS_COUNT_FOR_MS = 300_000;
  /** An extension or a proxy may add files of its own, which the page does not need. */
  const OWN_FILES = "script[src^='/static/'], script[src^='/catalog/'], [rel=stylesheet][href^='/static/']";
  let hasFailed = false;
  let isLeaving = false;
  let retrying = 0;

  /** @returns {number[]} */
  const recentReloads = () =>
    JSON.parse(sessionStorage.getItem("reloads") ?? "[]").filter(
      (/** @type {number} */ at) => Date.now() - at < RELOADS_COUNT_FOR_MS,
    );

  const reload = () => {
    isLeaving = true;
    clearInterval(retrying);
    dispatchEvent(new Event("reloading"));
    location.reload();
  };

  const reloadUnasked = () => {
    // On a slow link, several of retry()'s images may load together.
    if (isLeaving) return;
    sessionStorage.setItem("reloads", JSON.stringify([...recentReloads(), Date.now()]));
    reload();
  };

  /** The icon shows whether the site's files can be had again. Until then a reload would lose the page. */
  const retry = () => {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (arrival?.type === "reload" && performance.now() < AFTER_RELOAD_MS) return;
    if (recentReloads().length >= MOST_RELOADS) return;
    const icon = document.querySelector("[rel=icon]")?.getAttribute("href");
    Object.assign(new Image(), { onload: reloadUnasked, src: `${icon}?${Date.now()}` });
  };

  const show = () => {
    if (!hasFailed || document.readyState === "loading") return;
    document.querySelector("#load-failure")?.removeAttribute("hidden");
    document.querySelector("#load-failure button")?.addEventListener("click", reload);
    // Other pages can be read as they are, and may hold a half-filled form.
    if (document.querySelector("[data-table]")) retrying ||= setInterval(retry, RETRY_MS);
  };

  const fail = () => {
    hasFailed = true;
    show();
  };

  /** @param {Event} event @param {Error | undefined} error */
  const failIfImport = (event, error) => {
    if (!FAILED_IMPORT.test(`${error?.message}`)) return;
    event.preventDefault();
    fail();
  };

  /** @param {ErrorEvent} event */
  const onError = (event) => {
    if (!(event.target instanceof Element)) failIfImport(event, event.error);
    // The script that loads a file lazily handles that file's failure itself.
    else if (event.target.matches(OWN_FILES) && !event.target.matches("[data-lazy]")) fail();
  };

  addEventListener("error", onError, true);
  addEventListener("unhandledrejection", (event) => failIfImport(event, event.reason));
  addEventListener("loadfailure", fail);
  document.addEventListener("readystatechange", show);
}
