// Two levels in one picture. A pixel's ink is the ones of either level, and its ramp of colour
// says how much of that belongs to one level alone.

import { rampTable, rgb } from "./colours.js";
import { levelName } from "./data.js";
import { inkPlane } from "./ink.js";

/**
 * @import { Palette } from "./data.js"
 * @import { Sampling } from "./pixels.js"
 * @import { Grid } from "./tiles.js"
 */

/** Each level's own part of the ink is counted in so many parts. */
const PARTS = 15;
const FAINTEST = 1 / 255;
/** @type {WeakMap<Palette, Uint32Array>} */
const overlayTables = new WeakMap();

/**
 * @param {Sampling} fine Its tiles are overwritten.
 *
 * @param {Sampling} coarse
 *
 * @param {number} coarseLevel
 *
 * @param {() => Grid} coarseCells
 *
 * @param {number} leastInk
 */
export function overlayPlanes(fine, coarse, coarseLevel, coarseCells, leastInk) {
  const [first, second] = [inkPlane(coarse, FAINTEST), inkPlane(fine, FAINTEST)];
  if (coarseLevel <= fine.level) keepUnderOnes(fine, coarse, coarseLevel, coarseCells());
  const both = inkPlane(
    fine,
    FAINTEST,
    coarseLevel > fine.level ? coarseLevel - fine.level : fine.depth,
  );
  return blended(first, second, both, Math.round(255 * leastInk));
}

/**
 * @param {Uint8Array} first
 *
 * @param {Uint8Array} second
 *
 * @param {Uint8Array} both
 *
 * @param {number} least
 */
function blended(first, second, both, least) {
  const [ink, ramps] = [second.slice(), new Uint8Array(both.length)];
  for (let i = 0; i < both.length; i++) {
    if (both[i] === 255 || (first[i] | second[i]) === 0) continue;
    const shared = Math.min(both[i], first[i], second[i]);
    const either = first[i] + second[i] - shared;
    ink[i] = Math.min(255, Math.max(least, either));
    const coarseAlone = Math.round((PARTS * (first[i] - shared)) / either);
    ramps[i] = (PARTS + 1) * coarseAlone + Math.round((PARTS * (second[i] - shared)) / either);
  }
  return { ink, ramps };
}

/**
 * Empty the fine tiles that lie in zeros of the coarse level, whose cells are no smaller.
 *
 * @param {Sampling} fine
 *
 * @param {Sampling} coarse
 *
 * @param {number} coarseLevel
 *
 * @param {Grid} cells
 */
function keepUnderOnes(fine, coarse, coarseLevel, cells) {
  const { tiles, x, y, width, height } = fine.grid;
  const up = BigInt(fine.level - coarseLevel);
  const across = up + BigInt(coarse.squash - fine.squash);
  const columns = Array.from({ length: width }, (_, i) =>
    Number(((x + BigInt(i)) >> across) - cells.x),
  );
  const values = coarse.substitution.shares[0];
  for (let j = 0; j < height; j++) {
    const row = Number(((y + BigInt(j)) >> up) - cells.y) * cells.width;
    for (let i = 0; i < width; i++) tiles[j * width + i] *= values[cells.tiles[row + columns[i]]];
  }
}

/** @param {Palette} palette */
export function overlayTable(palette) {
  const [paper, coarse, fine, both] = [palette.paper, ...palette.overlay].map(rgb);
  /** @param {number} ramp */
  const onesOf = (ramp) => {
    const [a, b] = [Math.floor(ramp / (PARTS + 1)), ramp % (PARTS + 1)];
    const all = Math.max(PARTS, a + b);
    return both.map((_, k) => (a * coarse[k] + b * fine[k] + (all - a - b) * both[k]) / all);
  };
  const table =
    overlayTables.get(palette) ??
    rampTable(Array.from({ length: (PARTS + 1) ** 2 }, (_, ramp) => [paper, onesOf(ramp)]));
  overlayTables.set(palette, table);
  return table;
}

/** @param {Palette} palette @param {number} coarse @param {number} fine */
export function overlayKey(palette, coarse, fine) {
  const labels = [`level ${coarse} only`, `${levelName(fine)} only`, "both"];
  const entries = labels.map((label, k) => ({ colour: rgb(palette.overlay[k]), label }));
  return { heading: "Ones of", entries };
}
