// What is on show, the ways to change it, and keeping it in the address.

import { addressOf, viewAt } from "./address.js";
import { Camera, holds, longerSide, overlap } from "./camera.js";
import { hasBirths, hasLimit, lastLevel } from "./data.js";
import { notify } from "./dom.js";
import { clamped, edgeOf, levelWithin, times } from "./exact.js";

/**
 * @import { View } from "./address.js"
 * @import { Point, Spot } from "./camera.js"
 * @import { Data } from "./data.js"
 * @import { Found } from "./naming.js"
 */

const MILLISECONDS = { settled: 80, longestUnrecorded: 500, oneGesture: 1000 };
const WIDEST_IN_WINDOWS = 8n;

export class State {
  /** @type {Found | null} What was last clicked. */
  selected = null;
  /**
   * Called after each change.
   *
   * @type {(isMoving: boolean) => void}
   */
  onChange = () => {};
  size = { width: 1, height: 1, density: 1 };
  prefersDark = matchMedia("(prefers-color-scheme: dark)");
  #timer = 0;
  #lastMove = -Infinity;
  #lastRecord = -Infinity;
  #beginsEntry = true;

  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.first = viewAt(data, "");
    this.view = this.first;
  }

  get camera() {
    return Camera.fitting(this.view.box, this.size.width, this.size.height);
  }

  get paletteName() {
    const { palette } = this.view;
    return palette !== "auto" ? palette : this.prefersDark.matches ? "dark" : "light";
  }

  get palette() {
    return this.data.palettes[this.paletteName];
  }

  /** The first level whose cells are no larger than a pixel of the page. */
  get finestLevel() {
    return Math.max(0, levelWithin(times(this.camera.pixel, this.size.density)));
  }

  /**
   * One step, which the back button undoes.
   *
   * @param {Partial<View>} changes
   */
  change(changes) {
    if (this.#timer) this.#record();
    this.#apply(changes, false);
    [this.#beginsEntry, this.#lastMove] = [true, -Infinity];
    this.#record();
  }

  /**
   * Part of a gesture or a tour, all of which is one step.
   *
   * @param {Partial<View>} changes
   */
  move(changes) {
    const now = performance.now();
    if (now - this.#lastMove > MILLISECONDS.oneGesture) {
      [this.#beginsEntry, this.#lastRecord] = [true, now];
    }
    this.#lastMove = now;
    this.#apply(changes, true);
    if (now - this.#lastRecord > MILLISECONDS.longestUnrecorded) this.#record();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#record(), MILLISECONDS.settled);
  }

  /** @param {Found | null} found */
  select(found) {
    this.selected = found;
    this.onChange(false);
  }

  /** Show the view that the address names. */
  restore() {
    clearTimeout(this.#timer);
    [this.#timer, this.#lastMove] = [0, -Infinity];
    let view = this.first;
    try {
      view = viewAt(this.data, location.hash);
    } catch (error) {
      const fault = error instanceof RangeError ? error.message : "it cannot be read";
      notify(`This address is broken: ${fault}. Here is the first view.`);
    }
    if (!overlap(view.box, this.data.bounds)) notify("This page holds nothing of that window.");
    this.#apply(view, false);
  }

  /**
   * The window that shows `point` at `spot`, `factor` times as large, or as near as is allowed.
   *
   * @param {Point} point
   *
   * @param {Spot} spot
   *
   * @param {number} factor
   *
   * @returns {Partial<View>}
   */
  placing(point, spot, factor) {
    const { camera, data } = this;
    const longer = BigInt(Math.max(camera.width, camera.height));
    const shorter = BigInt(Math.min(camera.width, camera.height));
    const least = edgeOf(1n, data.style.deepestZoom) / shorter;
    const most = (WIDEST_IN_WINDOWS * longerSide(data.bounds)) / longer;
    const wanted = times(camera.pixel, 1 / factor);
    const pixel = clamped(wanted, least, camera.pixel > most ? camera.pixel : most);
    const { box } = camera.placing(point, spot, pixel);
    return overlap(box, data.bounds) || !overlap(camera.box, data.bounds) ? { box } : {};
  }

  /**
   * Zoomed about the selected chain's limit if that is in view, or else the middle.
   *
   * @param {number} factor
   */
  zoomed(factor) {
    const { camera } = this;
    const limit = this.selected?.limit;
    const point = limit && holds(camera.box, limit) ? limit : camera.pointAt(camera.centre);
    return this.placing(point, camera.spotOf(point), factor);
  }

  /**
   * Another level, or the nearest that the page has. An overlay stays the level before.
   *
   * @param {number} wanted
   */
  atLevel(wanted) {
    const isLimit = wanted === Infinity && hasLimit(this.data);
    const level = isLimit ? wanted : clamped(wanted, 0, lastLevel(this.data));
    const colour = hasBirths(this.data, level) ? this.view.colour : "plain";
    const { overlay } = this.view;
    if (overlay === null || isLimit) return { level, colour };
    return { level, overlay: level ? level - 1 : null };
  }

  /** @param {Partial<View>} changes @param {boolean} isMoving */
  #apply(changes, isMoving) {
    if ((changes.level ?? this.view.level) !== this.view.level) this.selected = null;
    this.view = { ...this.view, ...changes };
    this.onChange(isMoving);
  }

  #record() {
    clearTimeout(this.#timer);
    [this.#timer, this.#lastRecord] = [0, performance.now()];
    const address = addressOf(this.data, { ...this.view, box: this.camera.tidied(this.view.box) });
    // In a notebook the page has no address of its own, and the history is the notebook's.
    if (location.protocol === "about:" || address === location.hash) return;
    history[this.#beginsEntry ? "pushState" : "replaceState"](null, "", address);
    this.#beginsEntry = false;
  }
}
