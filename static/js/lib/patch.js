// The socket's patches, as docs/socket.md describes them.

/** @param {unknown} value @returns {boolean} */
const hasParts = (value) => typeof value === "object" && value !== null;

/** A changed copy, which shares what is unchanged. @param {any} old @param {any} change @returns {any} */
export function patched(old, change) {
  if (!hasParts(old) || !hasParts(change) || Array.isArray(change)) return change;
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const key in change) copy[key] = patched(old[key], change[key]);
  return copy;
}
