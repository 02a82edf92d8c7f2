// A view as an address: #x=A:B&y=A:B&level=N, and whatever else differs from the first view.
// People keep and send these, so docs/explorer.md fixes the format.

import { longerSide } from "./camera.js";
import { hasBirths, hasLimit, lastLevel } from "./data.js";
import { edgeOf } from "./exact.js";
import { fractionText, parseNumber } from "./numerals.js";

/**
 * @import { Data } from "./data.js"
 *
 * @typedef {object} View
 * @property {import("./camera.js").Box} box The window, to be centred and fitted in the canvas.
 * @property {number} level Infinity is the limit.
 * @property {string} colour "plain" or "birth".
 * @property {number | null} overlay
 * @property {boolean} stars
 * @property {string} palette A name, or "auto" for the reader's light or dark.
 */

const WIDEST_LEVEL = -40;

/** @param {View} view @returns {Record<string, string>} */
function fieldsOf({ box, level, colour, overlay, stars, palette }) {
  return {
    x: `${fractionText(box.left)}:${fractionText(box.right)}`,
    y: `${fractionText(box.bottom)}:${fractionText(box.top)}`,
    level: level === Infinity ? "limit" : `${level}`,
    colour,
    overlay: `${overlay ?? "none"}`,
    stars: stars ? "1" : "0",
    palette,
  };
}

/**
 * URLSearchParams would read the plus in 1+2^-9 as a space.
 *
 * @param {string} address
 */
function fieldsIn(address) {
  const pairs = address.replace(/^#/, "").split("&").filter(Boolean);
  return new Map(
    pairs.map((pair) => {
      const [name, ...value] = pair.split("=");
      return [name, decodeURIComponent(value.join("=")).trim().toLowerCase()];
    }),
  );
}

/** @param {Data} data @param {View} view */
export function addressOf(data, view) {
  const first = fieldsIn(data.firstView);
  const kept = Object.entries(fieldsOf(view)).filter(
    ([name, value]) => ["x", "y", "level"].includes(name) || value !== first.get(name),
  );
  return `#${kept.map((pair) => pair.join("=")).join("&")}`;
}

/**
 * Throws an Error that says what is wrong, if this page cannot show the view.
 *
 * @param {Data} data
 *
 * @param {string} address
 *
 * @returns {View}
 */
export function viewAt(data, address) {
  const [first, given] = [fieldsIn(data.firstView), fieldsIn(address)];
  need(!given.size || [...given.keys()].some((name) => first.has(name)), "it names no view");
  const fields = Object.fromEntries([...first, ...given]);
  const [[left, right], [bottom, top]] = [fields.x, fields.y].map(parseInterval);
  const box = { left, right, bottom, top };
  need(longerSide(box) >= edgeOf(1n, data.style.deepestZoom), "its window is too small");
  need(longerSide(box) <= edgeOf(1n, WIDEST_LEVEL), "its window is too large");

  const level = parseLevel(data, fields.level);
  let overlay = fields.overlay === "none" ? null : parseLevel(data, fields.overlay);
  let colour = fields.colour;
  // What the address asks for wins over what only the first view had.
  if (!given.has("overlay") && (colour === "birth" || Number(overlay) >= level)) overlay = null;
  if (!given.has("colour") && (overlay !== null || !hasBirths(data, level))) colour = "plain";
  need(["plain", "birth"].includes(colour), "its colouring is unknown");
  need(["0", "1"].includes(fields.stars), "its stars are neither 0 nor 1");
  const stars = fields.stars === "1";
  need(!stars || data.shapes !== null, "this rule has no stars");
  need(colour === "plain" || hasBirths(data, level), "its level has no triangles to colour");
  need(overlay === null || (overlay < level && colour === "plain"), "its overlay does not fit");
  const palette = fields.palette;
  need(palette === "auto" || Object.hasOwn(data.palettes, palette), "its palette is unknown");
  return { box, level, colour, overlay, stars, palette };
}

/** @param {string} text */
function parseInterval(text) {
  const ends = text.split(":").map(parseNumber);
  need(ends.length === 2 && ends[0] < ends[1], "x and y must be A:B with A < B");
  return ends;
}

/** @param {Data} data @param {string} text */
function parseLevel(data, text) {
  if (text === "limit" && hasLimit(data)) return Infinity;
  need(/^\d+$/.test(text) && Number(text) <= lastLevel(data), "this page lacks its level");
  return Number(text);
}

/** @param {boolean} holds @param {string} fault */
function need(holds, fault) {
  if (!holds) throw new RangeError(fault);
}
