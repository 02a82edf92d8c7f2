// Saying what lies at a point: a star, a triangle, or a cell.

import { holds } from "./camera.js";
import { layerOf, levelName } from "./data.js";
import { cellAt, edgeOf, levelWithin } from "./exact.js";
import { shortText, typeset } from "./numerals.js";
import { limitOf, nearestStar, starOver } from "./stars.js";
import { sharesAt, tilesUnder } from "./tiles.js";

/**
 * @import { Point } from "./camera.js"
 * @import { Data, Shapes } from "./data.js"
 * @import { Star } from "./stars.js"
 *
 * @typedef {object} Base A triangle's, with the right angle at its right end. Null is unbounded.
 * @property {bigint | null} left
 * @property {bigint | null} right
 * @property {bigint} y
 *
 * @typedef {object} Found
 * @property {string} heading
 * @property {[string, string][]} facts
 * @property {Base} [base] Of a triangle to outline.
 * @property {Star} [star] The cell of a star, or the one that a triangle was born as.
 * @property {boolean} [isCell] Whether to outline that cell.
 * @property {Point | null} [limit] What the star's chain tends to.
 */

/** In the limit a click is resolved so many levels below the pixels. */
const CLICK_LEVELS = 6;

/**
 * @param {Data} data
 *
 * @param {number} level
 *
 * @param {Point} point
 *
 * @param {bigint} pixel
 *
 * @param {bigint} reach A star so near is taken as meant, unless the point is in a triangle.
 *
 * @returns {Found}
 */
export function foundAt(data, level, point, pixel, reach) {
  if (!holds(data.bounds, point)) return { heading: "Outside this page’s window", facts: [] };
  const layer = layerOf(data, level);
  const fine = Math.max(layer.level, levelWithin(pixel) + CLICK_LEVELS + layer.squash);
  const at = level === Infinity ? fine : level;
  const box = { left: point.x, right: point.x + 1n, bottom: point.y, top: point.y + 1n };
  const { tiles, births } = tilesUnder(layer, box, at, at, true);
  const isOne = sharesAt(layer.substitution, level - at)[tiles[0]] > 0.5;
  const born = Number(births?.[0]);
  if (data.shapes && !isOne) {
    if (born) return bornOfStar(data, starOver(point, born), level);
    const base = oldestBase(data, data.shapes, point, level);
    if (base) return { heading: "Triangle born at level 0", facts: baseFacts(base, level), base };
  }
  const hasStars = data.shapes && level > 0 && level < Infinity;
  const star = hasStars && nearestStar(data, level, point, reach);
  if (star) return bornOfStar(data, star, level);
  if (level === Infinity) {
    const heading = isOne ? "Ones of the limit: no triangle here" : `Zeros born at level ${born}`;
    return { heading, facts: [] };
  }
  const cell = { level, x: cellAt(point.x, level), y: cellAt(point.y, level) };
  const heading = `A ${isOne ? "one" : "zero"} of ${levelName(level)}`;
  return { heading, facts: [["cell", cellText(cell)]], star: cell, isCell: true };
}

/**
 * A star, or the triangle that it has become by `level`.
 *
 * @param {Data} data
 *
 * @param {Star} star
 *
 * @param {number} level
 *
 * @returns {Found}
 */
export function bornOfStar(data, star, level) {
  const born = star.level;
  const [left, y] = [edgeOf(star.x, born), edgeOf(star.y, born)];
  const base = grown({ left, right: left + edgeOf(1n, born), y }, born, level);
  const limit = limitOf(data, star);
  const isCell = level === born;
  /** @type {[string, string][]} */
  const facts = isCell
    ? [["cell", cellText(star)], baseFacts(base, Infinity)[0]]
    : baseFacts(base, level);
  facts.push(["chain", limit ? `tends to ${pointText(limit)}` : "none: the star is sterile"]);
  const heading = `${isCell ? "Star" : "Triangle"} born at level ${born}`;
  return { heading, facts, base, star, isCell, limit };
}

/**
 * At each level a base sinks by half a cell, and its left end moves out by as much.
 *
 * @param {Base} base
 *
 * @param {number} born
 *
 * @param {number} level
 *
 * @returns {Base}
 */
function grown({ left, right, y }, born, level) {
  const sunk = edgeOf(1n, born) - cellSide(level);
  return { left: left === null ? null : left - sunk, right, y: y - sunk };
}

/** @param {number} level */
function cellSide(level) {
  return level === Infinity ? 0n : edgeOf(1n, level);
}

/**
 * The base of the triangle of level 0 that holds a point.
 *
 * @param {Data} data
 *
 * @param {Shapes} shapes
 *
 * @param {Point} point
 *
 * @param {number} level
 */
function oldestBase(data, shapes, point, level) {
  const layer = layerOf(data, 0);
  const [column, row] = [
    Number(cellAt(point.x, 0) - layer.x),
    Number(cellAt(point.y, 0) - layer.y),
  ];
  const [x, y] = [point.x, point.y].map((value) =>
    level === Infinity ? value : edgeOf(cellAt(value, level), level),
  );
  /** @param {string} cells @param {bigint} first */
  const exactly = (cells, first) => edgeOf(BigInt(cells) + first, 0);
  for (const [, from, to, height, sinks] of shapes.bases.matchAll(/(\S+) (\S+) (\S+) (\S+)/g)) {
    // Floats rule out nearly all of them. An unbounded end is NaN, which rules out nothing.
    if (+height > row + 1 || +to <= column || +from - +height > column - row + 1) continue;
    const [left, right] = [from, to].map((end) => (end === "." ? null : exactly(end, layer.x)));
    const base = grown({ left, right, y: exactly(height, layer.y) }, 0, sinks === "1" ? level : 0);
    const isUnderSlope = base.left === null || x - base.left >= y - base.y;
    if (y >= base.y && (right === null || x < right) && isUnderSlope) return base;
  }
  return null;
}

/** @param {Base} base @param {number} level @returns {[string, string][]} */
function baseFacts({ left, right, y }, level) {
  if (left === null || right === null) {
    const [from, to] = [
      left === null ? "−∞" : numberText(left),
      right === null ? "∞" : numberText(right),
    ];
    return [["base", `from ${from} to ${to} at height ${numberText(y)}: it is unbounded`]];
  }
  /** @type {[string, string][]} */
  const facts = [
    ["right angle", pointText({ x: right, y })],
    ["legs", numberText(right - left)],
  ];
  if (level === Infinity) return facts;
  const cells = [cellAt(right, level) - 1n, cellAt(y, level), cellAt(right - left, level)];
  return [...facts, ["in cells", `T(${cells.map(wholeText).join(", ")})`]];
}

/** @param {bigint} value */
function numberText(value) {
  return typeset(shortText(value));
}

/** @param {bigint} count */
function wholeText(count) {
  return typeset(`${count}`);
}

/** @param {Point} point */
function pointText({ x, y }) {
  return `(${numberText(x)}, ${numberText(y)})`;
}

/** @param {Star} cell */
function cellText({ x, y }) {
  return `(${wholeText(x)}, ${wholeText(y)})`;
}
