// Translation, through the catalog that Django serves for the page's language.

/** @type {{gettext?: (text: string) => string, ngettext?: (one: string, many: string, count: number) => string}} */
const catalog = /** @type {any} */ (globalThis).django ?? {};

/** @typedef {Record<string, string | number>} Values */

/** @param {string} text @param {Values} values */
const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));

/**
 * @param {string} text A plain string literal, with `%(name)s` for each value.
 * @param {Values} [values]
 */
export function gettext(text, values = {}) {
  return fill(catalog.gettext?.(text) ?? text, values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count Also fills `%(count)s`.
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values = {}) {
  return fill(catalog.ngettext?.(one, many, count) ?? (count === 1 ? one : many), { count, ...values });
}
