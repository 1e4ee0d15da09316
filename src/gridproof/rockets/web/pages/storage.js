/**
 * The maker's levels, in the browser's storage. Each has keys of its own, so that tabs on different
 * levels never meet: `rockets.level.ID` holds a `Stored`, and `rockets.undo.ID` its earlier drafts.
 */

import { forget, recall, remember, remembered } from "../shell/preferences.js";
import { FIRST_DRAFT } from "./draft.js";

/** @typedef {import("./types.js").Draft} Draft */
/** @typedef {{version: number, updated: number, draft: Draft}} Stored */

/** Version 1 was one bare level, under a key of its own. */
const [VERSION, VERSION_1_KEY] = [2, "rockets.draft"];
const [LEVEL, UNDO, FILE] = ["rockets.level.", "rockets.undo.", "rockets.file."];
const UNDO_STEPS = 200;
/** A browser stores about five million for a site. */
const STORED_UNDO_CHARACTERS = 100_000;

/** @type {(one: unknown, other: unknown) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function newId() {
  return crypto
    .getRandomValues(new Uint32Array(2))
    .reduce((id, part) => id + part.toString(36), "");
}

/** Null also for a level of a later version, which is left alone. @param {string} id */
function read(id) {
  const stored = recall(LEVEL + id, /** @type {Stored | null} */ (null));
  return stored?.version === VERSION ? stored : null;
}

/** Every level, latest first. */
export function storedLevels() {
  const level = recall(VERSION_1_KEY, null);
  if (level && new KeptLevel(newId(), { level, solution: null }).save()) forget(VERSION_1_KEY);
  const levels = remembered(LEVEL).flatMap((id) => {
    const stored = read(id);
    return stored ? [{ id, ...stored }] : [];
  });
  return levels.sort((one, other) => other.updated - one.updated);
}

/**
 * @param {string} id
 * @param {number} updated As the maker last saw it.
 * @returns {boolean} False if another tab has changed the level since, and so it stays.
 */
export function deleteLevel(id, updated) {
  if ((read(id)?.updated ?? updated) !== updated) return false;
  forget(LEVEL + id);
  forget(UNDO + id);
  forget(FILE + id);
  return true;
}

/** A level in the editor, with its undo. Every change is stored at once. */
export class KeptLevel {
  /** @type {Draft[]} */
  #history = [];
  #updated = 0;
  /** True if the browser refused the latest change. */
  isUnsaved = false;

  /**
   * @param {string} id
   * @param {Draft} draft What to begin with, if nothing is stored under the id.
   */
  constructor(id, draft = { level: FIRST_DRAFT, solution: null }) {
    const isUnreadable = remembered(LEVEL).includes(id) && !read(id);
    this.id = isUnreadable ? newId() : id;
    this.draft = draft;
    this.catchUp();
  }

  /** The level with this id, or else the latest. @param {string | null} id */
  static open(id) {
    const [latest] = storedLevels();
    // If storage is full, a level of version 1 is still where it was.
    const level = !id && recall(VERSION_1_KEY, null);
    return level
      ? new KeptLevel(newId(), { level, solution: null })
      : new KeptLevel(id || latest?.id || newId());
  }

  /** A level from a file or a link joins the list, unless it is there already. @param {Draft} draft */
  static add(draft) {
    const known = storedLevels().find((stored) => isSame(stored.draft, draft));
    const kept = new KeptLevel(known?.id ?? newId(), draft);
    kept.save();
    return kept;
  }

  /** The name of the campaign's file that the level came from, if it did. */
  get file() {
    return recall(FILE + this.id, /** @type {string} */ (""));
  }

  set file(name) {
    remember(FILE + this.id, name);
  }

  /** Take over what another tab has stored. @returns {boolean} Whether the draft changed. */
  catchUp() {
    const [stored, before] = [read(this.id), this.draft];
    if (!stored || stored.updated === this.#updated) return false;
    this.#updated = stored.updated;
    this.#history = recall(UNDO + this.id, []);
    if (!isSame(stored.draft, before)) this.draft = stored.draft;
    return this.draft !== before;
  }

  /** @param {Draft} draft @returns {boolean} Whether it differs from the one before. */
  change(draft) {
    if (isSame(draft, this.draft)) return false;
    // Should this tab have missed another's change, Undo brings that back.
    this.catchUp();
    this.#history = [...this.#history, this.draft].slice(-UNDO_STEPS);
    this.draft = draft;
    this.save();
    return true;
  }

  undo() {
    this.catchUp();
    const before = this.#history.pop();
    if (!before) return;
    this.draft = before;
    this.save();
  }

  save() {
    const updated = Math.max(Date.now(), this.#updated + 1);
    const write = () => remember(LEVEL + this.id, { version: VERSION, updated, draft: this.draft });
    // The undo goes first, so that a tab which hears of the level finds both.
    if (!remember(UNDO + this.id, this.#latestSteps())) forget(UNDO + this.id);
    this.isUnsaved = !write();
    if (this.isUnsaved) {
      // A level is worth more than any undo.
      for (const id of remembered(UNDO)) forget(UNDO + id);
      this.isUnsaved = !write();
    }
    if (!this.isUnsaved) this.#updated = updated;
    return !this.isUnsaved;
  }

  #latestSteps() {
    let room = STORED_UNDO_CHARACTERS;
    const firstTooMany = this.#history.findLastIndex((draft) => {
      room -= JSON.stringify(draft).length;
      return room < 0;
    });
    return this.#history.slice(firstTooMany + 1);
  }
}
