// A blocking script, so that the chosen theme is set before the first paint. Any [data-set-theme] button sets it.
{
  const root = document.documentElement;

  /** @param {string | null} theme */
  const show = (theme) => {
    if (theme) root.dataset.theme = theme;
    else delete root.dataset.theme;
    for (const button of document.querySelectorAll("[data-set-theme]")) {
      button.setAttribute("aria-pressed", String(button.getAttribute("data-set-theme") === (theme ?? "")));
    }
  };

  try {
    show(localStorage.getItem("theme"));
  } catch {
    // Storage is switched off: follow the system.
  }
  addEventListener("DOMContentLoaded", () => show(root.dataset.theme ?? null));
  addEventListener("click", ({ target }) => {
    const theme = target instanceof Element && target.closest("[data-set-theme]")?.getAttribute("data-set-theme");
    if (typeof theme !== "string") return;
    show(theme);
    try {
      localStorage.setItem("theme", theme);
    } catch {
      // The choice then lasts for this page only.
    }
  });
}
