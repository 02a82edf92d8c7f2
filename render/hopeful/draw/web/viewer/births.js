// The birth level of the oldest triangle in each pixel.

import { clamped } from "./exact.js";
import { STEP_BITS } from "./pixels.js";

/** @import { Sampling } from "./pixels.js" */

const NO_TRIANGLE = 1 << 15;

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
  const { across, up, level, depth } = sampling;
  const { tiles, width } = sampling.grid;
  const births = /** @type {Uint16Array} */ (sampling.grid.births);
  const down = clamped(pixelLevel - level, 0, depth);
  const parts = partBirths(sampling, down);
  const [shift, mask] = [STEP_BITS - down, (1 << down) - 1];
  return sampling.plane((i, j) => {
    let birth = NO_TRIANGLE;
    for (let v = up.low[j] >>> shift; v <= (up.high[j] - 1) >>> shift; v++) {
      for (let u = across.low[i] >>> shift; u <= (across.high[i] - 1) >>> shift; u++) {
        const place = (v >> down) * width + (u >> down);
        const own = parts[(((tiles[place] << down) + (v & mask)) << down) + (u & mask)];
        birth = Math.min(birth, own || births[place]);
      }
    }
    return Math.max(0, Math.min(birth - oldest, count - 1));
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
