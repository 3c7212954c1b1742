// The box that turns notifications on and off, in the table's preferences and on the account page.

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { changes, isOn, isSubscribed, obstacle, turnOff, turnOn } from "./device.js";

/** What the player should know of how notifications stand here, if anything. */
export function caveat() {
  switch (obstacle()) {
    case "insecure":
      return gettext("Notifications need a secure (https) address.");
    case "home_screen":
      return gettext(
        "For notifications (iOS 16.4+), tap Share, then Add to Home Screen. There, log in or enter the table’s code.",
      );
    case "unable":
      return gettext("This browser cannot show notifications.");
    case "denied":
      return gettext("Notifications are blocked for this site. Allow them in the browser’s settings.");
    default:
      return isOn() && !isSubscribed() ? gettext("For now, you are notified only while the table is open.") : "";
  }
}

/** @param {() => void} [onChange] */
export function showChoice(onChange) {
  const box = /** @type {HTMLInputElement} */ (find("#notify-choice input"));
  const remark = find("#notify-caveat");
  function show() {
    box.checked = isOn();
    box.disabled = obstacle() !== "";
    find("#notify-choice").hidden = box.disabled;
    remark.textContent = caveat();
    remark.hidden = !remark.textContent;
  }
  box.onchange = async () => {
    await (box.checked ? turnOn() : turnOff());
    show();
    onChange?.();
  };
  changes.addEventListener("change", show);
  show();
}
