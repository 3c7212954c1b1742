// A blocking script, so that the theme, the felt and the print size are set before the first paint. It therefore also
// holds the preferences that follow an account, as `choices`. Any [data-set-theme] or [data-set-felt] button sets one.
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
    const { theme = store.theme ?? "", felt = "green", large } = all();
    root.classList.toggle("large", !!large);
    for (const [name, value] of Object.entries({ theme, felt })) {
      root.dataset[name] = value;
      for (const button of document.querySelectorAll(`[data-set-${name}]`)) {
        button.setAttribute("aria-pressed", String(button.getAttribute(`data-set-${name}`) === value));
      }
    }
    // A phone's own bar takes the felt's colour, once the styles have come.
    const bar = document.body && getComputedStyle(root).getPropertyValue("--felt-deep");
    if (bar) document.querySelector('meta[name="theme-color"]')?.setAttribute("content", bar);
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
    for (const name of ["theme", "felt"]) {
      const value = /** @type {Element} */ (target).closest?.(`[data-set-${name}]`)?.getAttribute(`data-set-${name}`);
      if (typeof value !== "string") continue;
      choose({ [name]: value });
      show();
    }
  });
}
