/** What `publish` knows about a site. It writes the site's own values in place of this file. */

export const settings = {
  title: "",
  /** Names a maker's game among others at the same origin, in every version. Else it is empty. */
  id: "",
  /** @type {string[]} */
  games: [],
  /** The key of a maker's campaign. @type {string | null} */
  campaign: null,
  /** @type {import("../shell/campaign.js").Colours} */
  colours: {},
  /** The name of its picture's file. @type {string | null} */
  cover: null,
  /** The runtime's folder. */
  runtime: "",
  /** What the runtime says of itself in its list of packages, of which none is used. */
  lock: {},
  /** The size of the large files that a worker loads. */
  bytes: 0,
  /** The lane of each request that needs a solver. @type {Record<string, string>} */
  lanes: {},
  /** What a new player's first screens are told, by the request's path. @type {Record<string, object>} */
  answers: {},
};
