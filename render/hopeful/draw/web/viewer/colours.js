// Tables of colours, as `hopeful render` has them: `[256 * ramp + ink]`, in a canvas's byte order.

/**
 * @import { Palette } from "./data.js"
 * @typedef {number[]} Colour Red, green and blue.
 */

/** @param {string} hex @returns {Colour} */
export function rgb(hex) {
  return [1, 3, 5].map((first) => parseInt(hex.slice(first, first + 2), 16));
}

/** @param {Colour} first @param {Colour} second @param {number} share */
export function mixed(first, second, share) {
  return first.map((value, k) => value + (second[k] - value) * share);
}

/** @param {string} hex */
export function isDark(hex) {
  const [red, green, blue] = rgb(hex);
  return 0.299 * red + 0.587 * green + 0.114 * blue < 128;
}

/** @param {[Colour, Colour][]} ramps The colours of no ink and of full ink. */
export function rampTable(ramps) {
  const bytes = new Uint8ClampedArray(ramps.length * 256 * 4).fill(255);
  for (let place = 0; place < ramps.length * 256; place++) {
    const [zeros, ones] = ramps[place >> 8];
    const ink = (place & 255) / 255;
    for (let k = 0; k < 3; k++) bytes[4 * place + k] = zeros[k] + (ones[k] - zeros[k]) * ink;
  }
  return new Uint32Array(bytes.buffer);
}

/**
 * The colours of births, from the level `oldest` on. Colour follows size on screen, so that it
 * changes smoothly during a zoom.
 *
 * @param {Palette} palette
 *
 * @param {number} level
 *
 * @param {number} pixelLevel
 *
 * @param {number} span
 *
 * @param {number} earliest The first level that has triangles.
 */
export function birthScale(palette, level, pixelLevel, span, earliest) {
  const last = Math.max(earliest + 1, Math.min(pixelLevel, level));
  const first = Math.max(earliest, last - span);
  const [oldest, newest] = [Math.floor(first), Math.ceil(last)];
  const stops = [palette.paper, ...palette.births].map(rgb);
  const colours = Array.from({ length: newest - oldest + 1 }, (_, k) => {
    const place =
      Math.max(0, Math.min(1, (oldest + k - first) / (last - first))) * (stops.length - 1);
    const stop = Math.min(Math.floor(place), stops.length - 2);
    return mixed(stops[stop], stops[stop + 1], place - stop);
  });
  const entries = colours.slice(0, level - oldest + 1).map((colour, k) => {
    const sign = k === 0 && oldest ? "≤" : oldest + k === newest && level > newest ? "≥" : "";
    return { colour, label: `${sign}${oldest + k}` };
  });
  return { oldest, colours, key: { heading: "Born at level", entries } };
}
