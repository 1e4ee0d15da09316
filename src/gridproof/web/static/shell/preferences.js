/** Small things that this browser remembers. Progress is the server's business. */

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function recall(key, fallback) {
  try {
    return JSON.parse(localStorage.getItem(`gridproof.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`gridproof.${key}`, JSON.stringify(value));
  } catch {
    // Storage may be switched off. The choice then lasts as long as the page.
  }
}
