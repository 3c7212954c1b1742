// Rewrites dates in the viewer's zone. The server writes them by UTC, where an evening may already be the next day.

const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium" });

/** @param {ParentNode} part */
export function showLocalDates(part) {
  for (const time of part.querySelectorAll("time")) time.textContent = format.format(new Date(time.dateTime));
}

showLocalDates(document);
