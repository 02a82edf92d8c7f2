// Moving by itself: stepping through the levels, and diving along a chain of stars.

import { holds } from "./camera.js";
import { hasLimit, lastLevel } from "./data.js";
import { notify } from "./dom.js";
import { clamped, levelOf } from "./exact.js";
import { bornOfStar } from "./naming.js";
import { centralStar, linkOf } from "./stars.js";

/** @import { State } from "./state.js" */

const LEVEL_MILLISECONDS = 800;
const DOUBLINGS_A_SECOND = 1.1;
/** During a dive, about so many of the star's cells fit in the canvas's shorter side. */
const CELLS_IN_VIEW = 7;
const SLIDER_LEVELS = 12;

/**
 * The finite levels that look different at this zoom.
 *
 * @param {State} state
 */
export function tellingLevels({ data, finestLevel }) {
  if (!hasLimit(data)) return { first: 0, last: lastLevel(data) };
  const last = Math.max(8, finestLevel + 1);
  return { first: Math.max(0, last - SLIDER_LEVELS), last };
}

export class Tours {
  /** @type {"play" | "follow" | null} */
  running = null;
  #frame = 0;

  /** @param {State} state */
  constructor(state) {
    this.state = state;
  }

  stop() {
    if (!this.running) return;
    cancelAnimationFrame(this.#frame);
    this.running = null;
    this.state.onChange(false);
  }

  /** Step from the level on show, or from the coarsest, to the last that can be seen. */
  play() {
    const { state } = this;
    const { first } = tellingLevels(state);
    const last = hasLimit(state.data) ? Math.max(3, state.finestLevel) : lastLevel(state.data);
    const isOn = state.view.level >= first && state.view.level < last;
    const from = isOn ? state.view.level : Math.max(first, state.view.overlay === null ? 0 : 1);
    let waited = 0;
    state.move(state.atLevel(from));
    this.#run("play", (seconds) => {
      if ((waited += 1000 * seconds) < LEVEL_MILLISECONDS) return true;
      waited = 0;
      const next = state.view.level < last ? state.view.level + 1 : Infinity;
      state.move(state.atLevel(next));
      return state.view.level < Math.min(last + 1, lastLevel(state.data));
    });
  }

  /** Dive to the limit of the selected star's chain, or of one near the middle of the view. */
  follow() {
    const { state } = this;
    const { data, selected } = state;
    const star = selected?.limit ? selected.star : data.shapes && centralStar(data, state.camera);
    const limit = star && bornOfStar(data, star, star.level).limit;
    if (!limit) return notify("No star is in view: zoom out to find one.");
    if (!holds(data.bounds, limit)) return notify("This chain ends outside the page’s window.");

    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    let waited = 0;
    this.#run("follow", (seconds) => {
      // Without motion, the dive jumps once a second.
      if ((waited += seconds) < 1 && isCalm) return true;
      const { camera } = state;
      const { width, height } = camera;
      const seen = levelOf(
        (camera.pixel * BigInt(Math.min(width, height))) / BigInt(CELLS_IN_VIEW),
      );
      const behind = Math.max(0, star.level - 1 - seen);
      const doublings = waited * DOUBLINGS_A_SECOND + behind * Math.min(1, 3 * waited);
      const [at, ease] = [camera.spotOf(limit), 1 - Math.exp(-4 * waited)];
      const [x, y] = [clamped(at.x, -width, 2 * width), clamped(at.y, -height, 2 * height)];
      const spot = { x: x + (0.42 * width - x) * ease, y: y + (0.25 * height - y) * ease };
      const link = linkOf(data, limit, Math.max(star.level, Math.ceil(seen + doublings)));
      const level = state.view.level === Infinity ? Infinity : link.level;
      const zoom = 2 ** Math.min(doublings, 30);
      state.move({ ...state.placing(limit, spot, zoom), ...state.atLevel(level) });
      state.selected = bornOfStar(data, link, state.view.level);
      waited = 0;
      return seen < data.style.deepestZoom;
    });
  }

  /**
   * @param {"play" | "follow"} name
   *
   * @param {(seconds: number) => boolean} advance False at the end.
   */
  #run(name, advance) {
    this.stop();
    this.running = name;
    let before = performance.now();
    /** @param {number} now */
    const tick = (now) => {
      // A hidden tab gets no frames, and should not leap when it is shown again.
      const seconds = clamped((now - before) / 1000, 0, 0.25);
      before = now;
      this.#frame = requestAnimationFrame(tick);
      if (!advance(seconds)) this.stop();
    };
    this.#frame = requestAnimationFrame(tick);
    this.state.onChange(false);
  }
}
