// Laying pixels over tiles. Tiles are taken at the level where they are two to four pixels wide,
// and each pixel's edges move to the nearest of 256 steps of a tile: by 1/128 of a pixel at most.

import { overlap } from "./camera.js";
import { clamped, edgeOf, levelWithin, ratio } from "./exact.js";
import { sharesAt, tilesUnder } from "./tiles.js";

/**
 * @import { Box, Camera } from "./camera.js"
 * @import { Layer } from "./data.js"
 * @typedef {{first: number, count: number}} Span Some of the pixels along one axis.
 * @typedef {{columns: Span, rows: Span, box: Box}} Patch The pixels that the page has tiles for.
 * @typedef {{low: Uint32Array, high: Uint32Array}} Edges Of each pixel, in steps of the grid.
 */

export const STEP_BITS = 8;
export const STEPS = 1 << STEP_BITS;
const SHORTEST_RUN = 6;

/**
 * The pixels whose centres lie within bounds.
 *
 * @param {Camera} camera
 *
 * @param {Box} bounds
 *
 * @returns {Patch | null}
 */
export function patchWithin(camera, bounds) {
  const box = overlap(camera.box, bounds);
  if (!box) return null;
  const low = camera.spotOf({ x: box.left, y: box.bottom });
  const high = camera.spotOf({ x: box.right, y: box.top });
  /** @param {number} from @param {number} to */
  const span = (from, to) => ({
    first: Math.round(from),
    count: Math.round(to) - Math.round(from),
  });
  const [columns, rows] = [span(low.x, high.x), span(low.y, high.y)];
  return columns.count && rows.count ? { columns, rows, box } : null;
}

/**
 * Where some pixels begin and how far apart they are, in steps from the grid's first tile.
 *
 * @param {Span} span
 *
 * @param {bigint} start Of the canvas.
 *
 * @param {bigint} pixel
 *
 * @param {bigint} firstTile
 *
 * @param {number} tiles
 *
 * @param {number} level
 */
function axisOf({ first, count }, start, pixel, firstTile, tiles, level) {
  const step = edgeOf(1n, level + STEP_BITS);
  const offset = ratio(start + pixel * BigInt(first) - edgeOf(firstTile, level), step);
  return { count, offset, pitch: ratio(pixel, step), steps: tiles * STEPS };
}

export class Sampling {
  /**
   * @param {Layer} layer
   *
   * @param {number} drawn The level to draw.
   *
   * @param {Camera} camera
   *
   * @param {Patch} patch
   *
   * @param {{hasty: boolean, withBirths?: boolean}} how A hasty pixel looks at two rows of tiles.
   */
  constructor(layer, drawn, camera, patch, { hasty, withBirths }) {
    // Squashed tiles are taken wider, lest there be far more of them than pixels.
    const wider = Math.min(4, layer.squash >> 1);
    this.level = Math.max(layer.level, levelWithin(camera.pixel) - 2 + layer.squash - wider);
    /** How far the level to draw lies below the grid. */
    this.depth = Math.max(0, drawn - this.level);
    this.substitution = layer.substitution;
    this.squash = layer.squash;
    this.grid = tilesUnder(layer, patch.box, this.level, drawn, withBirths);

    const { x, y, width, height } = this.grid;
    const { left, bottom } = camera.box;
    this.hasty = hasty;
    this.across = axisOf(patch.columns, left, camera.pixel, x, width, this.level - layer.squash);
    this.up = axisOf(patch.rows, bottom, camera.pixel, y, height, this.level);
  }

  /**
   * The pixels' edges, across and up, each moved to a whole step.
   *
   * @param {(step: number) => number} roundLow
   *
   * @param {(step: number) => number} roundHigh
   *
   * @returns {Edges[]}
   */
  edges(roundLow, roundHigh) {
    return [this.across, this.up].map(({ count, offset, pitch, steps }, isUp) => {
      const [low, high] = [new Uint32Array(count), new Uint32Array(count)];
      for (let i = 0; i < count; i++) {
        low[i] = clamped(roundLow(offset + i * pitch), 0, steps - 1);
        const furthest = this.hasty && isUp ? Math.min(steps, low[i] + STEPS) : steps;
        high[i] = clamped(roundHigh(offset + (i + 1) * pitch), low[i] + 1, furthest);
      }
      return { low, high };
    });
  }

  /**
   * A byte for each pixel of the patch, lowest row first. Most pixels lie in long runs of tiles
   * that are all zeros or all ones; a run takes the value of its first pixel.
   *
   * @param {Edges} across
   *
   * @param {Edges} up
   *
   * @param {(row: Uint8Array, j: number, from: number, to: number) => void} workOut Some of row j.
   */
  plane(across, up, workOut) {
    const [columns, rows] = [across.low.length, up.low.length];
    const plane = new Uint8Array(columns * rows);
    const shares = sharesAt(this.substitution, this.depth);
    const kinds = Uint8Array.from(shares, (share) => (share === 0 ? 1 : share === 1 ? 2 : 0));
    /** @type {number[]} */
    let runs = [];
    for (let j = 0, lowest = -1, highest = -1; j < rows; j++) {
      const [low, high] = [up.low[j] >>> STEP_BITS, (up.high[j] - 1) >>> STEP_BITS];
      if (low !== lowest || high !== highest)
        runs = uniformRuns(this.grid, kinds, low, high, across);
      [lowest, highest] = [low, high];
      const row = plane.subarray(j * columns, (j + 1) * columns);
      let done = 0;
      for (let k = 0; k < runs.length; k += 2) {
        workOut(row, j, done, runs[k] + 1);
        row.fill(row[runs[k]], runs[k], runs[k + 1]);
        done = runs[k + 1];
      }
      if (done < columns) workOut(row, j, done, columns);
    }
    return plane;
  }
}

/**
 * Where each run of pixels begins and ends that meets, in some rows of tiles, only one kind.
 *
 * @param {import("./tiles.js").Grid} grid
 *
 * @param {Uint8Array} kinds For each tile; 0 if it has both zeros and ones.
 *
 * @param {number} lowest
 *
 * @param {number} highest
 *
 * @param {Edges} across
 */
function uniformRuns({ tiles, width }, kinds, lowest, highest, { low, high }) {
  const runs = [];
  for (let first = 0, i = 0; first < width;) {
    const kind = kinds[tiles[lowest * width + first]];
    let end = kind ? width : first;
    for (let row = lowest * width; row <= highest * width && end > first; row += width) {
      let column = first;
      while (column < end && kinds[tiles[row + column]] === kind) column++;
      end = column;
    }
    const isLong = end - first >= SHORTEST_RUN;
    if (isLong) {
      i = countBelow(low, first * STEPS, i);
      const stop = countBelow(high, end * STEPS + 1, i);
      if (stop - i >= SHORTEST_RUN) runs.push(i, stop);
    }
    first = isLong ? end : first + SHORTEST_RUN;
  }
  return runs;
}

/**
 * How many of some rising numbers are below a bound, if at least `least` are.
 *
 * @param {Uint32Array} rising
 *
 * @param {number} bound
 *
 * @param {number} least
 */
function countBelow(rising, bound, least) {
  for (let most = rising.length; least < most;) {
    const middle = (least + most) >> 1;
    if (rising[middle] < bound) least = middle + 1;
    else most = middle;
  }
  return least;
}
