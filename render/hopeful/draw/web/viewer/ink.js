// Each pixel's share of ones, from a summed-area table for each kind of tile.

import { STEPS, STEP_BITS } from "./pixels.js";
import { sharesAt } from "./tiles.js";

/**
 * @import { Substitution } from "./data.js"
 * @import { Sampling } from "./pixels.js"
 */

const CORNERS = STEPS + 1;
/** Positive shares are raised to this, so that rounding cannot lose them in a sum. */
const TRACE = 2 ** -16;
const TABLES_KEPT = 16;
/** @type {Map<string, Float64Array>} */
const areaTables = new Map();

/**
 * Each pixel's ink, from 0 to 255.
 *
 * @param {Sampling} sampling
 *
 * @param {number} leastInk That of a pixel with any ones at all.
 *
 * @param {number} also Count only what is ones at this depth below the grid too.
 */
export function inkPlane(sampling, leastInk, also = sampling.depth) {
  const { across, up } = sampling;
  const { tiles, width } = sampling.grid;
  const areas = summedAreas(sampling.substitution, sampling.depth, also);
  return sampling.plane((i, j) => {
    const left = across.low[i];
    const right = across.high[i];
    const bottom = up.low[j];
    const top = up.high[j];
    let ones = 0;
    for (let row = bottom >>> STEP_BITS; row * STEPS < top; row++) {
      const low = Math.max(0, bottom - row * STEPS) * CORNERS;
      const high = Math.min(STEPS, top - row * STEPS) * CORNERS;
      for (let column = left >>> STEP_BITS; column * STEPS < right; column++) {
        const table = tiles[row * width + column] * CORNERS * CORNERS;
        const from = table + Math.max(0, left - column * STEPS);
        const to = table + Math.min(STEPS, right - column * STEPS);
        ones += areas[to + high] - areas[to + low] - areas[from + high] + areas[from + low];
      }
    }
    if (ones < TRACE / 2) return 0;
    return Math.round(255 * Math.max(leastInk, ones / ((right - left) * (top - bottom))));
  });
}

/**
 * `[tile, v, u]`: the ones in the tile's lowest v and leftmost u steps, `depth` levels down.
 *
 * @param {Substitution} substitution
 *
 * @param {number} depth
 *
 * @param {number} also A depth at which they must be ones too.
 */
function summedAreas(substitution, depth, also) {
  const known = Math.min(depth, STEP_BITS);
  // Inside a step, the smaller of the two shares stands for what the depths have in common.
  const bounds = sharesAt(substitution, (also < known ? depth : also) - known);
  const shares = sharesAt(substitution, depth - known)
    .map((share, tile) => Math.min(share, bounds[tile]))
    .map((share) => share && Math.max(share, TRACE));
  const name = `${known} ${Math.min(also, known)} ${shares}`;
  const kept = areaTables.get(name);
  if (kept) return kept;

  const areas = new Float64Array(shares.length * CORNERS * CORNERS);
  /** @param {number} tile @param {number} corner @param {number} side */
  const lay = (tile, corner, side) => {
    if (also < known && side === STEPS >> also && !substitution.shares[0][tile]) return;
    const children = substitution.children[tile];
    if (side === STEPS >> known || children.every((child) => child === tile)) {
      for (let v = 0; v < side; v++) {
        for (let u = 0; u < side; u++) areas[corner + v * CORNERS + u] = shares[tile];
      }
      return;
    }
    const half = side / 2;
    children.forEach((child, k) =>
      lay(child, corner + half * ((k >> 1) * CORNERS + (k & 1)), half),
    );
  };
  for (let tile = 0; tile < shares.length; tile++) {
    lay(tile, (tile * CORNERS + 1) * CORNERS + 1, STEPS);
    for (let v = 1; v < CORNERS; v++) {
      const row = (tile * CORNERS + v) * CORNERS;
      for (let u = 1, sum = 0; u < CORNERS; u++) {
        sum += areas[row + u];
        areas[row + u] = sum + areas[row + u - CORNERS];
      }
    }
  }
  if (areaTables.size === TABLES_KEPT) areaTables.clear();
  areaTables.set(name, areas);
  return areas;
}
