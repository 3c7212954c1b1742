// A blocking script, so that the theme and the print size are set before the first paint. It therefore also holds the
// preferences that follow an account, as `choices`. Any [data-set-theme] button sets the theme.
{
  const root = document.documentElement;
  /** @type {HTMLMetaElement | null} */
  const player = document.querySelector('meta[name="player"]');
  const given = JSON.parse(player?.dataset.preferences ?? "{}");
  const key = "preferences" + (player?.content ?? "");
  /** @type {Record<string, string>} */
  let store = {};
  let failures = 0;
  try {
    store = localStorage;
  } catch {
    // Storage is switched off, so a choice lasts for this page unless it is sent.
  }

  /** @type {typeof choices.kept} */
  const kept = (changes) => {
    let all = changes ?? {};
    try {
      all = { ...JSON.parse(store[key] ?? "{}"), ...changes };
      if (changes) store[key] = JSON.stringify(all);
    } catch {
      store = { [key]: JSON.stringify(all) };
    }
    return all;
  };

  const all = () => {
    const { saved, unsent } = kept();
    // A page from the browser's cache may be older than the server's last answer.
    return { ...(saved?.at > given.at ? saved : given), ...unsent };
  };

  // A browser does not ask again for a module that failed, unless its address differs.
  const send = () =>
    player &&
    import("./preferences.js#" + failures).then(
      (it) => it.send(),
      () => failures++,
    );

  /** @type {typeof choices.choose} */
  const choose = (changes) => {
    kept({ unsent: { ...kept().unsent, ...changes } });
    send();
  };

  const show = () => {
    const { theme = store.theme ?? "", large } = all();
    root.dataset.theme = theme;
    root.classList.toggle("large", !!large);
    for (const button of document.querySelectorAll("[data-set-theme]")) {
      button.setAttribute("aria-pressed", String(button.getAttribute("data-set-theme") === theme));
    }
  };

  // Besides what is unsent, there is what was chosen while logged out, or before preferences followed an account.
  const resume = () =>
    (kept().unsent || store.theme || /unsent|Tap|auto|num|sound|tips|Keys/.test(store.preferences)) && send();

  window.choices = { kept, all, choose };
  show();
  resume();
  addEventListener("DOMContentLoaded", show);
  addEventListener("online", resume);
  addEventListener("click", ({ target }) => {
    const theme = /** @type {Element} */ (target).closest?.("[data-set-theme]")?.getAttribute("data-set-theme");
    if (typeof theme !== "string") return;
    choose({ theme });
    show();
  });
}
