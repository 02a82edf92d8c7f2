// The canvas. If a sharp picture takes longer than a frame, a moving view is drawn with larger
// pixels, and sharpened as soon as it rests.

import { levelOf } from "./exact.js";
import { paint } from "./painting.js";
import { ringSpots } from "./stars.js";

/** @import { State } from "./state.js" */

const FRAME_MILLISECONDS = 14;
const REST_MILLISECONDS = 30;
const COARSEST = 6;

export class Picture {
  /** Whether the view asks for more rings than can be drawn. */
  isCrowded = false;
  #sharpMilliseconds = 0;
  #restTimer = 0;
  #coarse = new OffscreenCanvas(1, 1);
  /** @type {Map<number, ImageData>} One for each coarseness. */
  #images = new Map();

  /** @param {HTMLCanvasElement} canvas @param {State} state */
  constructor(canvas, state) {
    this.canvas = canvas;
    this.state = state;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** @param {boolean} isMoving */
  draw(isMoving) {
    clearTimeout(this.#restTimer);
    const began = performance.now();
    const excess = isMoving ? this.#sharpMilliseconds / FRAME_MILLISECONDS : 0;
    const isSharp = excess <= 1;
    this.#drawPixels(isSharp ? 1 : Math.min(COARSEST, Math.ceil(Math.sqrt(2 * excess))));
    this.#drawRings();
    this.canvas.ariaBusy = `${!isSharp}`;
    if (isSharp) this.#sharpMilliseconds = performance.now() - began;
    else this.#restTimer = setTimeout(() => this.draw(false), REST_MILLISECONDS);
    const name = isSharp ? "sharp" : "coarse";
    performance.clearMeasures(name);
    performance.measure(name, { start: began });
  }

  /** @param {number} coarseness How many of the canvas's pixels each one covers, across. */
  #drawPixels(coarseness) {
    const { canvas, context, state } = this;
    const { height } = state.size;
    if (resize(canvas, state.size)) this.#images.clear();
    const camera = state.camera.coarsened(coarseness);
    const image = this.#images.get(coarseness) ?? new ImageData(camera.width, camera.height);
    this.#images.set(coarseness, image);
    paint(state, camera, image, coarseness > 1);
    if (coarseness === 1) return context.putImageData(image, 0, 0);
    resize(this.#coarse, image);
    this.#coarse.getContext("2d")?.putImageData(image, 0, 0);
    const [wide, high] = [image.width * coarseness, image.height * coarseness];
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#coarse, 0, height - high, wide, high);
  }

  #drawRings() {
    const { data, view, camera, palette } = this.state;
    const spots = view.stars && data.shapes ? ringSpots(data, data.shapes, view.level, camera) : [];
    this.isCrowded = !spots;
    if (!spots) return;
    const { width, height } = camera;
    // Wide enough to go round a cell, and smaller where there are many rings.
    const cell = Math.min(2 ** (levelOf(camera.pixel) - view.level), Math.max(width, height));
    const room = Math.sqrt((width * height) / spots.length) / 7;
    const radius = Math.max(2, Math.min(Math.max(width, height) / 110, room), 0.95 * cell);
    const { context } = this;
    context.strokeStyle = palette.accent;
    context.lineWidth = Math.max(1.2, radius / 3.5);
    for (const { x, y } of spots) {
      context.beginPath();
      context.arc(x, height - y, radius, 0, 2 * Math.PI);
      context.stroke();
    }
  }
}

/**
 * Whether it was needed: setting a canvas's size clears it, which takes time.
 *
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 *
 * @param {{width: number, height: number}} size
 */
function resize(canvas, { width, height }) {
  const differs = canvas.width !== width || canvas.height !== height;
  if (differs) Object.assign(canvas, { width, height });
  return differs;
}
