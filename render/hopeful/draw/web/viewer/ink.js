// Each pixel's share of ones, from a summed-area table for each kind of tile.

import { STEPS, STEP_BITS } from "./pixels.js";
import { sharesAt } from "./tiles.js";

/**
 * @import { Substitution } from "./data.js"
 * @import { Sampling } from "./pixels.js"
 */

const CORNERS = STEPS + 1;
const TABLE = CORNERS * CORNERS;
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
  const [across, up] = sampling.edges(Math.round, Math.round);
  const { tiles, width } = sampling.grid;
  const areas = summedAreas(sampling.substitution, sampling.depth, also);
  const { low: lefts, high: rights } = across;
  const sums = new Float64Array(lefts.length);
  const perWidth = Float64Array.from(lefts, (left, i) => 255 / (rights[i] - left));
  const least = Math.round(255 * leastInk);

  /**
   * Add the ones between two heights in one row of tiles.
   *
   * @param {number} first The row's first tile.
   *
   * @param {number} low
   *
   * @param {number} high
   *
   * @param {number} from
   *
   * @param {number} to
   */
  const addStrip = (first, low, high, from, to) => {
    let column = lefts[from] >>> STEP_BITS;
    let table = tiles[first + column] * TABLE;
    const step = lefts[from] - column * STEPS;
    // The ones of the current tile that earlier pixels have taken.
    let taken = areas[table + high + step] - areas[table + low + step];
    for (let i = from; i < to; i++) {
      let ones = -taken;
      let end = rights[i] - column * STEPS;
      for (; end > STEPS; end -= STEPS) {
        ones += areas[table + high + STEPS] - areas[table + low + STEPS];
        table = tiles[first + ++column] * TABLE;
      }
      taken = areas[table + high + end] - areas[table + low + end];
      sums[i] += ones + taken;
    }
  };

  return sampling.plane(across, up, (ink, j, from, to) => {
    const bottom = up.low[j];
    const top = up.high[j];
    for (let row = bottom >>> STEP_BITS; row * STEPS < top; row++) {
      const low = Math.max(0, bottom - row * STEPS);
      const high = Math.min(STEPS, top - row * STEPS);
      addStrip(row * width, low * CORNERS, high * CORNERS, from, to);
    }
    const perHeight = 1 / (top - bottom);
    for (let i = from; i < to; i++) {
      const shade = (sums[i] * perWidth[i] * perHeight + 0.5) | 0;
      ink[i] = shade > least ? shade : sums[i] > TRACE / 2 ? least : 0;
      sums[i] = 0;
    }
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

  const areas = new Float64Array(shares.length * TABLE);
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
