// The outline of what is selected, drawn over the canvas so that a saved picture lacks it.

import { element } from "./dom.js";
import { clamped, edgeOf, ratio } from "./exact.js";

/**
 * @import { Camera, Point } from "./camera.js"
 * @import { Base, Found } from "./naming.js"
 */

/** @param {import("./state.js").State} state */
export function showOutline({ camera, selected, size }) {
  const { width, height } = camera;
  element("outline", SVGSVGElement).setAttribute("viewBox", `0 0 ${width} ${height}`);
  // Corners are drawn in while they are exact: they may lie 2^1000 pixels away.
  const margin = camera.pixel * BigInt(width + height);
  const { left, right, bottom, top } = camera.box;
  /** @param {Point} point */
  const place = ({ x, y }) => {
    const spot = camera.spotOf({
      x: clamped(x, left - margin, right + margin),
      y: clamped(y, bottom - margin, top + margin),
    });
    return `${spot.x} ${height - spot.y}`;
  };
  const corners = selected ? cornersOf(selected, camera, margin) : [];
  let path = corners.length ? `M${corners.map(place).join("L")}Z` : "";
  /** @param {Point} point @param {number} radius */
  const ring = (point, radius) => {
    const r = radius * size.density;
    return `M${place(point)}m${-r} 0a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0Z`;
  };
  const isTiny = corners.length && ratio(corners[1].x - corners[0].x, camera.pixel) < 4;
  if (isTiny) path = ring(corners[1], 9);
  if (selected?.limit) path += ring(selected.limit, 3);
  element("shape", SVGPathElement).setAttribute("d", path);
}

/** @param {Found} found @param {Camera} camera @param {bigint} margin @returns {Point[]} */
function cornersOf({ star, isCell, base }, camera, margin) {
  if (!star || !isCell) return base ? triangleCorners(base, camera, margin) : [];
  return [0, 1, 3, 2].map((corner) => ({
    x: edgeOf(star.x + BigInt(corner & 1), star.level),
    y: edgeOf(star.y + BigInt(corner >> 1), star.level),
  }));
}

/**
 * The triangle, cut off a little outside the view.
 *
 * @param {Base} base
 *
 * @param {Camera} camera
 *
 * @param {bigint} margin
 */
function triangleCorners({ left, right, y }, { box }, margin) {
  const [first, last] = [box.left - margin / 8n, box.right + margin / 8n];
  const [floor, ceiling] = [box.bottom - margin / 8n, box.top + margin / 8n];
  const [low, to] = [clamped(y, floor, ceiling), clamped(right ?? last, first, last)];
  /** The hypotenuse is the line y = x + rise. */
  const rise = left === null ? ceiling - first : y - left;
  const from = clamped(low - rise, first, to);
  const bend = clamped(ceiling - rise, from, to);
  /** @param {bigint} x */
  const above = (x) => ({ x, y: clamped(x + rise, low, ceiling) });
  return [{ x: from, y: low }, { x: to, y: low }, above(to), above(bend), above(from)];
}
