// The birth level of the oldest triangle in each pixel.

import { clamped } from "./exact.js";
import { STEP_BITS } from "./pixels.js";

/** @import { Sampling } from "./pixels.js" */

const NO_TRIANGLE = 1 << 15;
/** A pixel that enters a tile by less than this, in steps, does so by rounding alone. */
const SLACK = 1 / 4;

/**
 * Each pixel's birth level less `oldest`, kept between 0 and `count` - 1.
 *
 * @param {Sampling} sampling Made with births.
 *
 * @param {number} pixelLevel The first level whose cells are no larger than a pixel.
 *
 * @param {number} oldest
 *
 * @param {number} count
 */
export function birthPlane(sampling, pixelLevel, oldest, count) {
  const { level, depth, squash } = sampling;
  const [across, up] = sampling.edges(
    (step) => Math.floor(step + SLACK),
    (step) => Math.ceil(step - SLACK),
  );
  const { tiles, width } = sampling.grid;
  const births = /** @type {Uint16Array} */ (sampling.grid.births);
  const down = clamped(pixelLevel + Math.min(2, squash) - level, 0, depth);
  const parts = partBirths(sampling, down);
  const [shift, mask] = [STEP_BITS - down, (1 << down) - 1];
  const firsts = across.low.map((step) => step >>> shift);
  const lasts = across.high.map((step) => (step - 1) >>> shift);
  /** The oldest birth in each column of parts, within one row of pixels. */
  const columns = new Int32Array(width << down);

  /**
   * @param {number} v A row of parts.
   *
   * @param {number} first
   *
   * @param {number} last
   *
   * @param {boolean} isLowest
   */
  const takeIn = (v, first, last, isLowest) => {
    const row = (v >> down) * width;
    const partRow = (v & mask) << down;
    for (let u = first; u <= last; u++) {
      const place = row + (u >> down);
      const birth = parts[(tiles[place] << (2 * down)) + partRow + (u & mask)] || births[place];
      if (isLowest || birth < columns[u]) columns[u] = birth;
    }
  };

  return sampling.plane(across, up, (ramps, j, from, to) => {
    const lowest = up.low[j] >>> shift;
    for (let v = lowest; v <= (up.high[j] - 1) >>> shift; v++) {
      takeIn(v, firsts[from], lasts[to - 1], v === lowest);
    }
    for (let i = from; i < to; i++) {
      let birth = oldest + count - 1;
      for (let u = firsts[i]; u <= lasts[i]; u++) birth = Math.min(birth, columns[u]);
      ramps[i] = Math.max(0, birth - oldest);
    }
  });
}

/**
 * `[tile, v, u]`: the birth level in each part of a tile, `down` levels below the grid, or 0 where
 * it is the tile's own.
 *
 * @param {Sampling} sampling
 *
 * @param {number} down
 */
function partBirths({ substitution: { children, seeds, oldest, shares }, level, depth }, down) {
  const side = 1 << down;
  return Uint16Array.from({ length: children.length * side * side }, (_, place) => {
    let [tile, birth] = [place >> (2 * down), 0];
    for (let bit = down - 1; bit >= 0; bit--) {
      tile = children[tile][2 * ((place >> (down + bit)) & 1) + ((place >> bit) & 1)];
      if (seeds[tile]) birth = level + down - bit + 1;
    }
    const later = oldest[tile];
    if (later === null || (down === depth && shares[0][tile])) return NO_TRIANGLE;
    return later ? level + down + later : birth;
  });
}
