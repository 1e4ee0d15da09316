/** Small things that this browser remembers. Progress is the host's business. */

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
 * @returns {boolean} False if storage is full or switched off.
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`gridproof.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export function forget(key) {
  if (remembered(key).includes("")) localStorage.removeItem(`gridproof.${key}`);
}

/**
 * The rest of every key that begins in this way.
 * @param {string} prefix
 */
export function remembered(prefix) {
  const start = `gridproof.${prefix}`;
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(start));
    return keys.map((key) => key.slice(start.length));
  } catch {
    return [];
  }
}
