// The server writes dates by UTC, where an evening's match may already belong to the next day.

const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium" });
for (const time of document.querySelectorAll("time")) time.textContent = format.format(new Date(time.dateTime));
