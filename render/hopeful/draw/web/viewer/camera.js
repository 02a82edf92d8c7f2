// Where a window lies on the canvas. Pixels count from the lower left, as time runs upward.

import { clamped, edgeOf, levelWithin, ratio, rounded, times } from "./exact.js";

/**
 * @typedef {{left: bigint, right: bigint, bottom: bigint, top: bigint}} Box
 * @typedef {{x: bigint, y: bigint}} Point
 * @typedef {{x: number, y: number}} Spot A place on the canvas.
 */

export class Camera {
  /**
   * Square pixels, with the lower left corner of the first at (left, bottom).
   *
   * @param {bigint} left
   *
   * @param {bigint} bottom
   *
   * @param {bigint} pixel
   *
   * @param {number} width
   *
   * @param {number} height
   */
  constructor(left, bottom, pixel, width, height) {
    this.pixel = pixel;
    this.width = width;
    this.height = height;
    const [right, top] = [left + pixel * BigInt(width), bottom + pixel * BigInt(height)];
    /** @type {Box} */
    this.box = { left, right, bottom, top };
  }

  /**
   * The window, centred and as large as fits.
   *
   * @param {Box} box
   *
   * @param {number} width
   *
   * @param {number} height
   */
  static fitting({ left, right, bottom, top }, width, height) {
    // Rounded up, so that the window's own edges are in view.
    const across = (right - left - 1n) / BigInt(width) + 1n;
    const up = (top - bottom - 1n) / BigInt(height) + 1n;
    const pixel = across > up ? across : up;
    const x = (left + right - pixel * BigInt(width)) / 2n;
    const y = (bottom + top - pixel * BigInt(height)) / 2n;
    return new Camera(x, y, pixel, width, height);
  }

  get centre() {
    return { x: this.width / 2, y: this.height / 2 };
  }

  /** @param {Spot} spot @returns {Point} */
  pointAt({ x, y }) {
    return { x: this.box.left + times(this.pixel, x), y: this.box.bottom + times(this.pixel, y) };
  }

  /** @param {Point} point @returns {Spot} */
  spotOf({ x, y }) {
    return { x: ratio(x - this.box.left, this.pixel), y: ratio(y - this.box.bottom, this.pixel) };
  }

  /**
   * The camera that shows `point` at `spot`.
   *
   * @param {Point} point
   *
   * @param {Spot} spot
   *
   * @param {bigint} pixel
   */
  placing(point, spot, pixel) {
    const [left, bottom] = [point.x - times(pixel, spot.x), point.y - times(pixel, spot.y)];
    return new Camera(left, bottom, pixel, this.width, this.height);
  }

  /**
   * With each block of `factor` × `factor` pixels made one.
   *
   * @param {number} factor
   */
  coarsened(factor) {
    const [width, height] = [Math.ceil(this.width / factor), Math.ceil(this.height / factor)];
    return new Camera(this.box.left, this.box.bottom, this.pixel * BigInt(factor), width, height);
  }

  /**
   * A window with short numbers, whose edges are within 1/500 of a pixel.
   *
   * @param {Box} box
   *
   * @returns {Box}
   */
  tidied({ left, right, bottom, top }) {
    const level = levelWithin(this.pixel) + 9;
    const [x, y, unit] = [rounded(left, level), rounded(bottom, level), edgeOf(1n, level)];
    const [width, height] = [right - left, top - bottom].map(
      (side) => rounded(side, level) || unit,
    );
    return { left: x, right: x + width, bottom: y, top: y + height };
  }
}

/**
 * What two windows share, if anything.
 *
 * @param {Box} box
 *
 * @param {Box} bounds
 *
 * @returns {Box | null}
 */
export function overlap(box, bounds) {
  const [left, right] = [box.left, box.right].map((x) => clamped(x, bounds.left, bounds.right));
  const [bottom, top] = [box.bottom, box.top].map((y) => clamped(y, bounds.bottom, bounds.top));
  return left < right && bottom < top ? { left, right, bottom, top } : null;
}

/** @param {Box} box @param {Point} point */
export function holds({ left, right, bottom, top }, { x, y }) {
  return left <= x && x < right && bottom <= y && y < top;
}

/** @param {Point} point @param {bigint} reach @returns {Box} */
export function around({ x, y }, reach) {
  return { left: x - reach, right: x + reach, bottom: y - reach, top: y + reach };
}

/** @param {Box} box */
export function longerSide({ left, right, bottom, top }) {
  return right - left > top - bottom ? right - left : top - bottom;
}
