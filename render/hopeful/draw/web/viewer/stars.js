// Stars. The star of a seed is its upper right child, one level down.

import { around, holds, overlap } from "./camera.js";
import { layerOf } from "./data.js";
import { cellAt, edgeOf, levelWithin, ratio, times } from "./exact.js";
import { tilesUnder } from "./tiles.js";

/**
 * @import { Box, Camera, Point, Spot } from "./camera.js"
 * @import { Data, Shapes, Substitution } from "./data.js"
 * @typedef {{level: number, x: bigint, y: bigint}} Star A cell.
 */

/** Every chain that begins at an earlier level has a star at this one. */
const CHAIN_LEVEL = 2;

/** @type {number[][]} */
const seedCounts = [];

/**
 * How many seeds each tile has, `depth` levels down.
 *
 * @param {Substitution} substitution
 *
 * @param {number} depth
 */
function seedsBelow({ children, seeds }, depth) {
  seedCounts[0] = seeds;
  while (seedCounts.length <= depth) {
    const counts = seedCounts[seedCounts.length - 1];
    seedCounts.push(children.map((four) => four.reduce((sum, child) => sum + counts[child], 0)));
  }
  return seedCounts[depth];
}

/**
 * The tiles in a box that lead to the seeds of `level`, or null if there are more than `most`. They
 * are the seeds themselves, or their ancestors where those are far smaller than a pixel.
 *
 * @param {Data} data
 *
 * @param {number} level
 *
 * @param {Box} box
 *
 * @param {bigint} pixel
 *
 * @param {number} most
 */
function findSeeds(data, level, box, pixel, most) {
  const layer = layerOf(data, level);
  const { substitution } = layer;
  const fine = Math.min(level, Math.max(0, levelWithin(pixel) + 2));
  const coarse = Math.min(level, Math.max(0, levelWithin(pixel) - 4));
  /** @type {{i: number, j: number, tile: number}[]} */
  const found = [];
  const inside = overlap(box, data.bounds);
  if (!inside) return { found, level: fine, x: 0n, y: 0n };

  /** @param {number} tile @param {number} at @param {number} i @param {number} j */
  const visit = (tile, at, i, j) => {
    if (!seedsBelow(substitution, level - at)[tile]) return;
    if (at === fine) return void found.push({ i, j, tile });
    substitution.children[tile].forEach((child, k) =>
      visit(child, at + 1, 2 * i + (k & 1), 2 * j + (k >> 1)),
    );
  };
  const { tiles, width, x, y } = tilesUnder(layer, inside, coarse);
  const counts = seedsBelow(substitution, level - coarse);
  for (let place = 0, count = 0; place < tiles.length; place++) {
    if (!counts[tiles[place]]) continue;
    if ((count += counts[tiles[place]]) > most) return null;
    visit(tiles[place], coarse, place % width, Math.floor(place / width));
  }
  return { found, level: fine, x: x << BigInt(fine - coarse), y: y << BigInt(fine - coarse) };
}

/**
 * Where the rings go, or null if there are too many: round the stars of a level, or in the limit
 * round the points that the first chains tend to.
 *
 * @param {Data} data
 *
 * @param {Shapes} shapes
 *
 * @param {number} level
 *
 * @param {Camera} camera
 *
 * @returns {Spot[] | null}
 */
export function ringSpots(data, shapes, level, camera) {
  if (level === 0) return [];
  const isLimit = level === Infinity;
  const own = isLimit ? CHAIN_LEVEL : level;
  const [dx, dy] = (isLimit ? shapes.toLimit : [0.5, 0.5]).map((cells) =>
    times(edgeOf(1n, own), 1 + cells),
  );
  // The seeds whose corners, moved by (dx, dy), may be in view.
  const { left, right, bottom, top } = camera.box;
  const near = { left: left - dx, right: right - dx + 1n, bottom: bottom - dy, top: top - dy + 1n };
  const seeds = findSeeds(data, own - 1, near, camera.pixel, data.style.mostRings);
  if (!seeds) return null;
  const side = edgeOf(1n, seeds.level);
  const first = { x: seeds.x * side + dx, y: seeds.y * side + dy };
  const [corner, pitch] = [camera.spotOf(first), ratio(side, camera.pixel)];
  return seeds.found
    .map(({ i, j }) =>
      // A float places a tile only if the tile is not vastly larger than the canvas.
      pitch < 2 ** 30
        ? { x: corner.x + i * pitch, y: corner.y + j * pitch }
        : camera.spotOf({ x: first.x + BigInt(i) * side, y: first.y + BigInt(j) * side }),
    )
    .filter(({ x, y }) => x >= 0 && x <= camera.width && y >= 0 && y <= camera.height);
}

/**
 * The star of `level` nearest to a point, if one is within reach.
 *
 * @param {Data} data
 *
 * @param {number} level
 *
 * @param {Point} point
 *
 * @param {bigint} reach
 *
 * @returns {Star | null}
 */
export function nearestStar(data, level, point, reach) {
  const seeds = findSeeds(data, level - 1, around(point, reach), reach / 32n, Infinity);
  if (!seeds?.found.length) return null;
  const side = edgeOf(1n, seeds.level);
  const [u, v] = [ratio(point.x - seeds.x * side, side), ratio(point.y - seeds.y * side, side)];
  /** @param {{i: number, j: number}} seed */
  const distance = ({ i, j }) => Math.hypot(i + 0.75 - u, j + 0.75 - v);
  const nearest = seeds.found.reduce((a, b) => (distance(b) < distance(a) ? b : a));

  const { substitution } = layerOf(data, level);
  let [tile, x, y] = [nearest.tile, seeds.x + BigInt(nearest.i), seeds.y + BigInt(nearest.j)];
  for (let at = seeds.level + 1; at < level; at++) {
    const counts = seedsBelow(substitution, level - 1 - at);
    const k = substitution.children[tile].findIndex((child) => counts[child]);
    [tile, x, y] = [
      substitution.children[tile][k],
      2n * x + BigInt(k & 1),
      2n * y + BigInt(k >> 1),
    ];
  }
  const star = { level, x: 2n * x + 1n, y: 2n * y + 1n };
  return holds(around(point, reach + edgeOf(1n, level + 1)), centreOf(star)) ? star : null;
}

/**
 * A star with a chain, of a size to be seen, near the middle of the view.
 *
 * @param {Data} data
 *
 * @param {Camera} camera
 */
export function centralStar(data, camera) {
  const reach = (camera.pixel * BigInt(Math.max(camera.width, camera.height))) / 2n;
  const level = Math.max(CHAIN_LEVEL, levelWithin(reach) + 4);
  return nearestStar(data, level, camera.pointAt(camera.centre), reach);
}

/**
 * The star of the seed above a point, born at `level`.
 *
 * @param {Point} point
 *
 * @param {number} level
 *
 * @returns {Star}
 */
export function starOver({ x, y }, level) {
  return { level, x: cellAt(x, level) | 1n, y: cellAt(y, level) | 1n };
}

/** @param {Star} star @returns {Point} */
export function centreOf({ level, x, y }) {
  return { x: edgeOf(2n * x + 1n, level + 1), y: edgeOf(2n * y + 1n, level + 1) };
}

/**
 * The point that a star's chain tends to, or null if it is sterile.
 *
 * @param {Data} data
 *
 * @param {Star} star
 *
 * @returns {Point | null}
 */
export function limitOf(data, { level, x, y }) {
  const [layer, { sterile, toLimit }] = [layerOf(data, 0), /** @type {Shapes} */ (data.shapes)];
  const place = Number((y >> 1n) - layer.y) * layer.width + Number((x >> 1n) - layer.x);
  if (level === 1 && sterile.includes(place)) return null;
  return { x: edgeOf(x + BigInt(toLimit[0]), level), y: edgeOf(y + BigInt(toLimit[1]), level) };
}

/**
 * The star of `level` in the chain that tends to a point.
 *
 * @param {Data} data
 *
 * @param {Point} limit
 *
 * @param {number} level
 *
 * @returns {Star}
 */
export function linkOf(data, limit, level) {
  const [dx, dy] = /** @type {Shapes} */ (data.shapes).toLimit.map(BigInt);
  return { level, x: cellAt(limit.x, level) - dx, y: cellAt(limit.y, level) - dy };
}
