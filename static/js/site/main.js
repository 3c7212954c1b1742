// What every page does.

import { listen } from "./socket.js";

const menu = document.querySelector("details.menu");
if (menu instanceof HTMLDetailsElement) {
  addEventListener("click", ({ target }) => {
    if (target instanceof Node && !menu.contains(target)) menu.open = false;
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}

// Challenges reach a player on any page. The code that shows them is fetched when there is one.
if (document.querySelector('meta[name="player"]')) {
  let shown = false;
  const show = async () => {
    shown = true;
    (await import("./invitations.js")).refresh();
  };
  listen("invitations", show);
  listen("connected", () => shown && show());
}
