// The tiles under a window, any number of levels below a layer. Each level is cropped to the
// window before the next is made, so all but the last few levels are a handful of tiles.

import { cellAt } from "./exact.js";

/**
 * @import { Box } from "./camera.js"
 * @import { Layer } from "./data.js"
 *
 * @typedef {object} Grid
 * @property {bigint} x The first column.
 * @property {bigint} y The first row.
 * @property {number} width
 * @property {number} height
 * @property {Uint8Array} tiles Row by row, from the lowest.
 * @property {Uint16Array | null} births The level at which each tile's triangle is born.
 */

/**
 * The tiles of `level` that meet a box within the layer.
 *
 * @param {Layer} layer
 *
 * @param {Box} box
 *
 * @param {number} level
 *
 * @param {number} drawn Past this level a tile is only split, and stays what it is.
 *
 * @param {boolean} withBirths
 *
 * @returns {Grid}
 */
export function tilesUnder(layer, box, level, drawn = level, withBirths = false) {
  const [left, right] = [box.left, box.right - 1n].map((x) => cellAt(x, level - layer.squash));
  const [bottom, top] = [box.bottom, box.top - 1n].map((y) => cellAt(y, level));
  /** @param {number} at */
  const extent = (at) => {
    const up = BigInt(level - at);
    const [x, y] = [left >> up, bottom >> up];
    return { x, y, width: Number((right >> up) - x) + 1, height: Number((top >> up) - y) + 1 };
  };
  const { children, seeds } = layer.substitution;
  const refining = Uint8Array.from(children.flat());
  const splitting = refining.map((_, place) => place >> 2);

  let grid = cropped(layer, extent(layer.level));
  if (withBirths) grid.births = firstBirths(grid, layer);
  for (let at = layer.level + 1; at <= level; at++) {
    const born = at <= drawn ? at + 1 : 0;
    grid = refined(grid, extent(at), born ? refining : splitting, seeds, born);
  }
  return grid;
}

/** @typedef {Omit<Grid, "tiles" | "births">} Extent */

/** @param {Layer} layer @param {Extent} extent @returns {Grid} */
function cropped(layer, { x, y, width, height }) {
  const tiles = new Uint8Array(width * height);
  const corner = Number(y - layer.y) * layer.width + Number(x - layer.x);
  for (let row = 0; row < height; row++) {
    const first = corner + row * layer.width;
    tiles.set(layer.tiles.subarray(first, first + width), row * width);
  }
  return { x, y, width, height, tiles, births: null };
}

/** @param {Grid} grid @param {Layer} layer */
function firstBirths({ tiles }, { level, substitution: { seeds } }) {
  const births = new Uint16Array(tiles.length);
  for (let place = 0; place < tiles.length; place++) births[place] = level + seeds[tiles[place]];
  return births;
}

/**
 * @param {Grid} parent
 *
 * @param {Extent} extent
 *
 * @param {Uint8Array} children
 *
 * @param {number[]} seeds
 *
 * @param {number} born The birth level of a seed's triangle, or 0 for none.
 *
 * @returns {Grid}
 */
function refined(parent, { x, y, width, height }, children, seeds, born) {
  const [skipX, skipY] = [Number(x & 1n), Number(y & 1n)];
  const [above, inherited] = [parent.tiles, parent.births];
  const tiles = new Uint8Array(width * height);
  const births = inherited && new Uint16Array(width * height);
  for (let row = 0; row < height; row++) {
    const first = row * width - skipX;
    const from = ((row + skipY) >> 1) * parent.width;
    const half = 2 * ((row + skipY) & 1);
    for (let i = skipX; i < width + skipX; i++) {
      tiles[first + i] = children[4 * above[from + (i >> 1)] + half + (i & 1)];
    }
    if (!births) continue;
    for (let i = skipX; i < width + skipX; i++) {
      births[first + i] = born * seeds[tiles[first + i]] || inherited[from + (i >> 1)];
    }
  }
  return { x, y, width, height, tiles, births };
}

/**
 * Each tile's share of ones, `depth` levels down. Past the exported depths it no longer shows.
 *
 * @param {import("./data.js").Substitution} substitution
 *
 * @param {number} depth
 */
export function sharesAt({ shares, limitShares }, depth) {
  return depth === Infinity ? limitShares : shares[Math.max(0, Math.min(depth, shares.length - 1))];
}
