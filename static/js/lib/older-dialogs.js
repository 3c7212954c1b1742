// As much of <dialog> as the site uses, for Firefox before 98, which takes it for an unknown element.

/** The open dialogs, the topmost last, and what had the focus before each. @type {Map<HTMLElement, Element | null>} */
const opened = new Map();

const MODAL = { position: "fixed", inset: "0", zIndex: "60", overflow: "auto", boxShadow: "0 0 0 100vmax #06120c99" };

/** @param {HTMLElement} dialog */
const focusIn = (dialog) => dialog.querySelector("button")?.focus();

/** @param {HTMLElement} dialog */
function show(dialog) {
  opened.set(dialog, document.activeElement);
  Object.assign(dialog.style, MODAL);
  dialog.setAttribute("role", "dialog");
  dialog.toggleAttribute("open", true);
  focusIn(dialog);
}

/** @param {HTMLElement} dialog */
function close(dialog) {
  const opener = opened.get(dialog);
  if (!opened.delete(dialog)) return;
  dialog.removeAttribute("open");
  if (opener instanceof HTMLElement) opener.focus();
  dialog.dispatchEvent(new Event("close"));
}

/** @type {PropertyDescriptorMap & ThisType<HTMLElement>} */
const MEMBERS = {
  open: {
    get() {
      return opened.has(this);
    },
  },
  showModal: {
    value() {
      show(this);
    },
  },
  close: {
    value() {
      close(this);
    },
  },
};

/** Nothing behind a dialog can be pressed or focused. @param {Event} event */
function guard(event) {
  const dialog = [...opened.keys()].at(-1);
  if (!dialog) return;
  if (event instanceof KeyboardEvent && event.key === "Escape") close(dialog);
  else if (event.composedPath().includes(dialog)) return;
  else if (event.type === "focusin") focusIn(dialog);
  else if (event.type === "click" && dialog.hasAttribute("closedby")) close(dialog);
  event.preventDefault();
  event.stopPropagation();
}

export function supplyDialogs() {
  Object.defineProperties(HTMLUnknownElement.prototype, MEMBERS);
  for (const type of ["click", "pointerdown", "keydown", "focusin"]) addEventListener(type, guard, true);
}
