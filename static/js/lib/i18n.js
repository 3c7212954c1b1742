// Translation, through the catalog that the site serves for the page's language.

/**
 * The catalog's script sets `translations` before the modules run. English has no catalog.
 * @type {{translations?: {plural: (count: number) => number | boolean, texts: Record<string, string | string[]>}}}
 */
const page = /** @type {any} */ (globalThis);

/** @typedef {Record<string, string | number>} Values */

/** @param {string} text @param {Values} values */
const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));

/** @param {string} text @param {number} count @returns {string | undefined} */
function translated(text, count) {
  const forms = page.translations?.texts[text];
  return Array.isArray(forms) ? forms[Number(page.translations?.plural(count))] : forms;
}

/**
 * @param {string} text A plain string literal, with `%(name)s` for each value.
 * @param {Values} [values]
 */
export function gettext(text, values = {}) {
  return fill(translated(text, 1) || text, values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count Also fills `%(count)s`.
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values = {}) {
  return fill(translated(one, count) || (count === 1 ? one : many), { count, ...values });
}
