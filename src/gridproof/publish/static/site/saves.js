/**
 * The saves: the bytes of a SQLite file, kept in IndexedDB in parts, so that a move writes only the
 * parts that it changed. Each state has a random stamp, and a write names the state that it follows.
 * So no tab can overwrite what another has stored.
 */

import { showTrouble } from "./banners.js";
import { settings } from "./settings.js";

/** @typedef {{stamp: string, file: Uint8Array}} State */

const PART_BYTES = 2 ** 15;
const [PARTS, HEAD] = ["parts", "head"];
/** @type {State} */
const NONE = { stamp: "", file: new Uint8Array() };
const TROUBLES = {
  refused: "This browser does not let the game save.",
  full: "This browser has no room left to save.",
  overtaken: "Another tab has saved since this one last could.",
  unreadable: "The saves here are damaged, or come from a newer version of this game.",
};

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  // The name holds no address, since itch.io gives each upload a new one.
  const request = indexedDB.open(`gridproof-saves:${settings.id}`, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(PARTS);
  const database = await resultOf(request);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * Resolves once all of the work is stored, or rejects with none of it stored.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(parts: IDBObjectStore, head: {stamp: string, length: number}) => Promise<T>} work
 */
async function transact(mode, work) {
  const begin = async () => {
    connection = connection ?? connect();
    return (await connection).transaction(PARTS, mode);
  };
  const transaction = await begin().catch(() => {
    // A browser may close the connection of a tab that it has put to sleep.
    connection = null;
    return begin();
  });
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const parts = transaction.objectStore(PARTS);
  const done = resultOf(parts.get(HEAD)).then((head) =>
    work(parts, head ?? { stamp: "", length: 0 }),
  );
  done.catch(() => transaction.error ?? transaction.abort());
  return (await Promise.all([done, ended]))[0];
}

/** @type {(known: State) => Promise<State>} */
function read(known) {
  return transact("readonly", async (parts, { stamp, length }) => {
    if (stamp === known.stamp) return known;
    const file = new Uint8Array(length);
    const found = await resultOf(parts.getAll(IDBKeyRange.upperBound(length, true)));
    for (const [index, part] of found.entries()) file.set(part, index * PART_BYTES);
    return { stamp, file };
  });
}

/** False if `before` is no longer what is stored. @type {(before: State, after: State) => Promise<boolean>} */
function write(before, { stamp, file }) {
  return transact("readwrite", async (parts, head) => {
    if (head.stamp !== before.stamp) return false;
    for (let at = 0; at < file.length; at += PART_BYTES) {
      const [part, old] = [file, before.file].map((one) => one.subarray(at, at + PART_BYTES));
      if (indexedDB.cmp(part, old) !== 0) parts.put(part.slice(), at);
    }
    parts.delete(IDBKeyRange.bound(file.length, Number.POSITIVE_INFINITY));
    parts.put({ stamp, length: file.length }, HEAD);
    return true;
  });
}

class Saves {
  /** As this tab last read or wrote them. */
  #stored = NONE;
  /** As the player sees them. They are ahead of `#stored` only while storing fails. */
  #current = NONE;
  #isLeftAlone = false;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  get stamp() {
    return this.#current.stamp;
  }

  get file() {
    return this.#current.file;
  }

  /** Take up what another tab has stored, unless that would lose moves that are only here. */
  refresh() {
    return this.#inTurn(async () => {
      if (this.#isLeftAlone || this.#current !== this.#stored) return;
      try {
        this.#current = this.#stored = await read(this.#stored);
      } catch {
        showTrouble(TROUBLES.refused);
      }
    });
  }

  /**
   * Store a change. If that fails, the page says so and the change stands for as long as the tab.
   * @param {string} base The stamp of the saves that were changed.
   * @param {Uint8Array} file
   * @returns {Promise<string | null>} The new stamp, or null if the saves have moved on from `base`.
   */
  commit(base, file) {
    return this.#inTurn(async () => {
      if (base !== this.stamp) return null;
      const state = { stamp: crypto.getRandomValues(new Uint32Array(3)).join("-"), file };
      const trouble = this.#isLeftAlone ? TROUBLES.unreadable : await this.#store(state);
      if (trouble === TROUBLES.overtaken && this.#current === this.#stored) return null;
      if (!trouble) this.#stored = state;
      this.#current = state;
      showTrouble(trouble);
      return state.stamp;
    });
  }

  /** Go on from nothing, and never write over what is stored. */
  leaveAlone() {
    this.#isLeftAlone = true;
    this.#current = NONE;
    showTrouble(TROUBLES.unreadable);
  }

  /** What went wrong, or "". @param {State} state */
  async #store(state) {
    try {
      return (await write(this.#stored, state)) ? "" : TROUBLES.overtaken;
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      return isFull ? TROUBLES.full : TROUBLES.refused;
    }
  }

  /** @template T @param {() => Promise<T>} work */
  #inTurn(work) {
    const turn = this.#turn.then(work);
    this.#turn = turn;
    return turn;
  }
}

export const saves = new Saves();
