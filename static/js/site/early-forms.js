// Holds back a [data-needs-scripts] form that is sent before the page's modules have run, so that they can add their
// fields to it. This is a blocking script, so that it is there before any form is.
{
  /** @type {Element | undefined} */
  let held;

  /** @param {Event} event */
  const hold = (event) => {
    if (!(event.target instanceof Element && event.target.hasAttribute("data-needs-scripts"))) return;
    event.preventDefault();
    held = event.target;
  };

  addEventListener("submit", hold);
  // This comes also when a module has failed to load.
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("submit", hold);
    held?.querySelector("button")?.click();
  });
}
