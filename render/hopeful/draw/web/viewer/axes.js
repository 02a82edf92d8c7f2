// The rulers beside the canvas. Where coordinates are too long to be labels, ticks count small
// steps from a round point, and a caption says which.

import { made, part, write } from "./dom.js";
import { ONE, cellAt, edgeOf, levelWithin, ratio, simplestBetween, times } from "./exact.js";
import { fractionText, shortText, typeset } from "./numerals.js";

/** The least distance between ticks, in the page's pixels. */
const TICK_SPACING = 56;
const LONGEST_LABEL = 6;
const LONGEST_ORIGIN = 24;
const CAPTIONS = { x: "x: place, in cells of level 0", y: "y: time, upward" };

/** @param {import("./state.js").State} state */
export function showAxes({ camera, size }) {
  const { left, right, bottom, top } = camera.box;
  const pixel = times(camera.pixel, size.density);
  const level = levelWithin(times(pixel, 2 * TICK_SPACING));
  showRuler("x", "left", left, right, level, pixel);
  showRuler("y", "bottom", bottom, top, level, pixel);
}

/**
 * @param {"x" | "y"} name
 *
 * @param {"left" | "bottom"} side
 *
 * @param {bigint} low
 *
 * @param {bigint} high
 *
 * @param {number} level The ticks are the edges of its cells.
 *
 * @param {bigint} pixel
 */
function showRuler(name, side, low, high, level, pixel) {
  const ticks = [];
  for (let cell = cellAt(low - 1n, level) + 1n; cell <= cellAt(high, level); cell++) {
    // Time begins at 0.
    if (name === "x" || cell >= 0n) ticks.push(edgeOf(cell, level));
  }
  const isPlain = level < 8 && ticks.every((tick) => decimal(tick).length <= LONGEST_LABEL);
  const origin = simplestBetween(low, high);
  const labels = ticks.map((tick) => {
    const text = isPlain ? decimal(tick) : `${cellAt(tick - origin, level)}`;
    return made("span", typeset(text), { [side]: `${ratio(tick - low, pixel)}px` });
  });
  part(`${name}-ruler`).replaceChildren(...labels);
  const caption = isPlain ? CAPTIONS[name] : scaleText(name, origin, level);
  write(`${name}-caption`, caption);
  part(`${name}-caption`).title = caption;
}

/**
 * How to read ticks that count cells of `level` from an origin.
 *
 * @param {string} name
 *
 * @param {bigint} origin
 *
 * @param {number} level
 */
function scaleText(name, origin, level) {
  const steps = `${name} = tick${level ? ` × ${typeset(`2^${-level}`)}` : ""}`;
  const exact = typeset(shortText(origin));
  if (exact.length <= LONGEST_ORIGIN) {
    return origin ? `${steps} + ${exact}`.replace("+ −", "− ") : steps;
  }
  // The line may be cut short, so the exact value comes last.
  const rough = ratio(origin, ONE).toPrecision(6).replaceAll("-", "−");
  return `${steps} + ${name}₀, ${name}₀ ≈ ${rough}, exactly ${exact}`;
}

/** @param {bigint} value */
function decimal(value) {
  return value % ONE ? `${ratio(value, ONE)}` : fractionText(value);
}
