// From a view to the colours of its pixels.

import { birthPlane } from "./births.js";
import { birthScale, rampTable, rgb } from "./colours.js";
import { layerOf } from "./data.js";
import { levelOf, levelWithin } from "./exact.js";
import { inkPlane } from "./ink.js";
import { overlayKey, overlayPlanes, overlayTable } from "./overlay.js";
import { Sampling, patchWithin } from "./pixels.js";
import { tilesUnder } from "./tiles.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Patch } from "./pixels.js"
 * @import { State } from "./state.js"
 * @typedef {{ink: Uint8Array, ramps?: Uint8Array, table: Uint32Array}} Planes
 */

/**
 * The level that stands for one: a set that loses all its area stops a little below the pixels.
 *
 * @param {State} state
 */
export function drawnLevel({ data, view, camera }, level = view.level) {
  const tiled = layerOf(data, Infinity);
  if (!tiled.substitution.fades) return level;
  const last = Math.floor(levelOf(camera.pixel) + 1e-9) + data.style.fadingLevels;
  return Math.min(level, Math.max(tiled.level, last));
}

/**
 * The level that is laid over it, if any.
 *
 * @param {State} state
 */
function overlaidLevel(state) {
  const { overlay } = state.view;
  return overlay !== null && overlay < drawnLevel(state) ? overlay : null;
}

/**
 * What the colours mean, if there is more than ink and paper.
 *
 * @param {State} state
 */
export function keyOf(state) {
  const coarse = overlaidLevel(state);
  if (coarse !== null) return overlayKey(state.palette, coarse, drawnLevel(state));
  return state.view.colour === "birth" ? birthsOf(state).key : null;
}

/** @param {State} state */
function birthsOf({ palette, view, camera, data }) {
  const earliest = layerOf(data, Infinity).level;
  return birthScale(palette, view.level, levelOf(camera.pixel), data.style.birthLevels, earliest);
}

/**
 * Fill an image, which has the camera's size.
 *
 * @param {State} state
 *
 * @param {Camera} camera
 *
 * @param {ImageData} image
 *
 * @param {boolean} hasty
 */
export function paint(state, camera, image, hasty) {
  const { data, palette } = state;
  const pixels = new Uint32Array(image.data.buffer);
  const patch = patchWithin(camera, data.bounds);
  if (!patch || patch.columns.count * patch.rows.count < pixels.length) {
    const plain = rampTable([[rgb(palette.paper), rgb(palette.ink)]]);
    pixels.fill(plain[Math.round(255 * data.style.tint)]);
  }
  if (!patch) return;
  const { ink, ramps, table } = planesOf(state, camera, patch, hasty);
  const { columns, rows } = patch;
  for (let j = 0; j < rows.count; j++) {
    const [from, to] = [j * columns.count, (j + 1) * columns.count];
    const shift = (camera.height - 1 - rows.first - j) * camera.width + columns.first - from;
    if (ramps) for (let i = from; i < to; i++) pixels[i + shift] = table[(ramps[i] << 8) | ink[i]];
    else for (let i = from; i < to; i++) pixels[i + shift] = table[ink[i]];
  }
}

/**
 * @param {State} state
 *
 * @param {Camera} camera
 *
 * @param {Patch} patch
 *
 * @param {boolean} hasty
 *
 * @returns {Planes}
 */
function planesOf(state, camera, patch, hasty) {
  const { data, view, palette } = state;
  /** @param {number} level */
  const sampled = (level, withBirths = false) =>
    new Sampling(layerOf(data, level), level, camera, patch, { hasty, withBirths });
  const sampling = sampled(drawnLevel(state), view.colour === "birth");
  const coarse = overlaidLevel(state);
  if (coarse !== null) {
    const cellsOf = () => tilesUnder(layerOf(data, coarse), patch.box, coarse);
    const planes = overlayPlanes(sampling, sampled(coarse), coarse, cellsOf, data.style.leastInk);
    return { ...planes, table: overlayTable(palette) };
  }
  const ink = inkPlane(sampling, data.style.leastInk);
  if (view.colour === "birth") {
    const { oldest, colours } = birthsOf(state);
    const ramps = birthPlane(sampling, levelWithin(camera.pixel), oldest, colours.length);
    return {
      ink,
      ramps,
      table: rampTable(colours.map((zeros) => [zeros, rgb(palette.birth_ink)])),
    };
  }
  return { ink, table: rampTable([[rgb(palette.paper), rgb(palette.ink)]]) };
}
