// What Python exports: see export.py. All the mathematics is in these tables.

import { edgeOf } from "./exact.js";

/**
 * @typedef {object} Substitution How tiles refine. Each list has an entry for each tile, and
 *   tile 0 is all zeros.
 * @property {number[][]} children Lower left, lower right, upper left, upper right.
 * @property {number[][]} shares `[depth][tile]`: its share of ones, so many levels down.
 * @property {number[]} limitShares
 * @property {number[]} seeds 1 if a triangle is born in it at the next level.
 * @property {(number | null)[]} oldest Its oldest triangle is born so many levels down; 0 if that
 *   is the triangle of its parent, and null if it has none.
 * @property {boolean} fades Whether the limit has no area.
 *
 * @typedef {object} Layer A grid of tiles, lowest row first, that draws one level or many.
 * @property {number} level The level whose cells the tiles are.
 * @property {boolean} endless Whether it draws every later level too, and the limit.
 * @property {number} squash A tile is 2^-level high, and 2^squash times as wide.
 * @property {bigint} x The first column.
 * @property {bigint} y The first row.
 * @property {number} width
 * @property {number} height
 * @property {Uint8Array} tiles
 * @property {Substitution} substitution
 *
 * @typedef {object} Shapes What a click can name.
 * @property {string} bases Level 0's triangles, a line for each: "left right y sinks", counted
 *   from the layer's corner, with a dot for an end that is unbounded.
 * @property {number[]} sterile The places in the layer of the seeds whose stars have no chain.
 * @property {[number, number]} toLimit From a star's cell to its chain's limit, in cells.
 *
 * @typedef {object} Palette
 * @property {string} paper
 * @property {string} ink
 * @property {string} accent
 * @property {string[]} births
 * @property {string} birth_ink
 * @property {string[]} overlay
 * @property {string} option How the command line asks for it, or nothing if it cannot.
 *
 * @typedef {object} Style
 * @property {number} leastInk The ink of a pixel that holds any ones at all.
 * @property {number} tint The ink outside the exported window.
 * @property {number} birthLevels How many levels the colours of births span.
 * @property {number} fadingLevels How far below the pixels a set that fades is drawn.
 * @property {number} mostRings
 * @property {number} deepestLevel
 * @property {number} deepestZoom No view is narrower than a cell of this level.
 *
 * @typedef {object} Data
 * @property {Layer[]} layers By level.
 * @property {import("./camera.js").Box} bounds The exported window.
 * @property {Shapes | null} shapes
 * @property {Record<string, Palette>} palettes
 * @property {Style} style
 * @property {string} firstView An address.
 * @property {string} command `hopeful render` with the rule and start, or nothing.
 */

/** @param {string} json @returns {Promise<Data>} */
export async function loadData(json) {
  const data = JSON.parse(json);
  for (const layer of data.layers) {
    layer.tiles = new Uint8Array(await unpacked(layer.tiles).arrayBuffer());
    [layer.x, layer.y] = [BigInt(layer.x), BigInt(layer.y)];
  }
  if (data.shapes) data.shapes.bases = await unpacked(data.shapes.bases).text();
  for (const side in data.bounds) data.bounds[side] = edgeOf(BigInt(data.bounds[side]), 0);
  return data;
}

/** @param {string} base64 */
function unpacked(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  return new Response(stream.pipeThrough(new DecompressionStream("deflate")));
}

/**
 * The layer that draws a level. The limit is level Infinity.
 *
 * @param {Data} data
 *
 * @param {number} level
 */
export function layerOf(data, level) {
  return data.layers[Math.min(level, data.layers.length - 1)];
}

/** @param {Data} data */
export function hasLimit(data) {
  return layerOf(data, Infinity).endless;
}

/** @param {Data} data @param {number} level */
export function hasBirths(data, level) {
  return layerOf(data, level).endless;
}

/**
 * The last finite level that the page can draw.
 *
 * @param {Data} data
 */
export function lastLevel(data) {
  return hasLimit(data) ? data.style.deepestLevel : data.layers.length - 1;
}

/** @param {number} level */
export function levelName(level) {
  return level === Infinity ? "the limit" : `level ${level}`;
}
