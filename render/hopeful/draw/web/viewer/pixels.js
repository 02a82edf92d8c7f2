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
   * @param {{hasty: boolean, withBirths?: boolean}} how A hasty pixel looks at only a few tiles.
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

    /**
     * @param {Span} span
     *
     * @param {bigint} start
     *
     * @param {bigint} first
     *
     * @param {number} tiles
     *
     * @param {number} level
     */
    const edges = (span, start, first, tiles, level) => {
      const step = edgeOf(1n, level + STEP_BITS);
      const offset = ratio(start + camera.pixel * BigInt(span.first) - edgeOf(first, level), step);
      const pitch = ratio(camera.pixel, step);
      const all = Uint32Array.from({ length: span.count + 1 }, (_, i) =>
        clamped(Math.round(offset + i * pitch), 0, tiles * STEPS),
      );
      const [low, high] = [all.subarray(0, -1), all.subarray(1)];
      return { low, high: hasty ? high.map((end, i) => Math.min(end, low[i] + STEPS)) : high };
    };
    const { x, y, width, height } = this.grid;
    /** @type {Edges} */
    this.across = edges(patch.columns, camera.box.left, x, width, this.level - layer.squash);
    /** @type {Edges} */
    this.up = edges(patch.rows, camera.box.bottom, y, height, this.level);
  }

  /**
   * A byte for each pixel of the patch, lowest row first. Most pixels lie in long runs of tiles
   * that are all zeros or all ones; a run takes the value of its first pixel.
   *
   * @param {(i: number, j: number) => number} valueOf
   */
  plane(valueOf) {
    const { across, up } = this;
    const { tiles, width } = this.grid;
    const shares = sharesAt(this.substitution, this.depth);
    const kinds = Uint8Array.from(shares, (share) => (share === 0 ? 1 : share === 1 ? 2 : 0));
    const [columns, rows] = [across.low.length, up.low.length];
    const plane = new Uint8Array(columns * rows);
    const pixelsBefore = new Uint32Array(width + 1);
    for (let column = 0, i = 0; column <= width; column++) {
      while (i < columns && across.high[i] <= column * STEPS) i++;
      pixelsBefore[column] = i;
    }

    for (let j = 0; j < rows; j++) {
      const lowest = (up.low[j] >>> STEP_BITS) * width;
      const highest = ((up.high[j] - 1) >>> STEP_BITS) * width;
      for (let i = 0; i < columns;) {
        const first = across.low[i] >>> STEP_BITS;
        const kind = kinds[tiles[lowest + first]];
        let end = kind ? width : first;
        for (let row = lowest; row <= highest && end > first; row += width) {
          let column = first;
          while (column < end && kinds[tiles[row + column]] === kind) column++;
          end = column;
        }
        const [next, value] = [Math.max(i + 1, pixelsBefore[end]), valueOf(i, j)];
        if (next - i > 16) plane.fill(value, j * columns + i, j * columns + next);
        else for (; i < next; i++) plane[j * columns + i] = value;
        i = next;
      }
    }
    return plane;
  }
}
