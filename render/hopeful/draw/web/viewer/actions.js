// What the buttons and keys do.

import { commandFor } from "./command.js";
import { hasLimit } from "./data.js";
import { element, notify } from "./dom.js";
import { times } from "./exact.js";
import { bornOfStar, foundAt } from "./naming.js";
import { drawnLevel } from "./painting.js";
import { nearestStar } from "./stars.js";

/**
 * @import { View } from "./address.js"
 * @import { Spot } from "./camera.js"
 * @import { Picture } from "./picture.js"
 * @import { State } from "./state.js"
 * @import { Tours } from "./tours.js"
 * @typedef {() => Partial<View> | void} Action It may return changes to the view.
 */

/** How far from a star a click may land, in the page's pixels. */
const CLICK_REACH = 8;
const PAN_SHARE = 1 / 8;

/**
 * Select what lies at a spot of the canvas.
 *
 * @param {State} state
 *
 * @param {Spot} spot
 */
export function selectAt(state, spot) {
  const { data, view, camera } = state;
  const [point, reach] = [
    camera.pointAt(spot),
    times(camera.pixel, CLICK_REACH * state.size.density),
  ];
  const hasRings = view.stars && view.level > 0 && view.level < Infinity;
  const ringed = hasRings && nearestStar(data, view.level, point, reach);
  if (ringed) state.select(bornOfStar(data, ringed, view.level));
  else state.select(foundAt(data, view.level, point, camera.pixel, reach));
}

/**
 * Each action's name is the id of its button, if it has one.
 *
 * @param {State} state
 *
 * @param {Picture} picture
 *
 * @param {Tours} tours
 *
 * @returns {Record<string, Action>}
 */
export function actionsOf(state, picture, tours) {
  const { data } = state;
  /** The level whose cells are a few pixels wide stands for the limit. */
  const visibleLevel = () => Math.max(1, state.finestLevel - 3);
  /** @param {number} across @param {number} up */
  const panned = (across, up) => {
    const { camera } = state;
    const [{ x, y }, step] = [camera.centre, PAN_SHARE * Math.min(camera.width, camera.height)];
    return state.placing(camera.pointAt({ x: x + across * step, y: y + up * step }), { x, y }, 1);
  };

  return {
    left: () => panned(-1, 0),
    right: () => panned(1, 0),
    up: () => panned(0, 1),
    down: () => panned(0, -1),
    "zoom-in": () => state.zoomed(2),
    "zoom-out": () => state.zoomed(1 / 2),
    finer: () => state.atLevel(state.view.level + 1),
    coarser: () =>
      state.atLevel(state.view.level === Infinity ? visibleLevel() : state.view.level - 1),
    limit: () => (hasLimit(data) ? state.atLevel(Infinity) : notify("This rule has no limit.")),
    play: () => tours.play(),
    follow: () => tours.follow(),
    birth: () => ({ colour: state.view.colour === "birth" ? "plain" : "birth", overlay: null }),
    stars: () => ({ stars: !state.view.stars }),
    overlay() {
      const { level, overlay } = state.view;
      if (overlay !== null) return { overlay: null };
      const finer = level === Infinity ? visibleLevel() : Math.max(1, level);
      return { level: finer, overlay: finer - 1, colour: "plain" };
    },
    name: () => selectAt(state, state.camera.centre),
    deselect: () => state.select(null),
    reset() {
      state.selected = null;
      return state.first;
    },
    copy: () => void copy(commandFor(state, picture)),
    save() {
      picture.draw(false);
      const level = drawnLevel(state) === Infinity ? "limit" : `level-${drawnLevel(state)}`;
      const link = document.createElement("a");
      Object.assign(link, { href: picture.canvas.toDataURL(), download: `hopeful-${level}.png` });
      link.click();
    },
  };
}

/** @param {string} command */
async function copy(command) {
  if (!command) return notify("No command draws this view.");
  const field = element("command", HTMLTextAreaElement);
  Object.assign(field, { value: command, hidden: false });
  try {
    await navigator.clipboard.writeText(command);
    notify("The command is copied.");
  } catch {
    field.select();
    notify("The browser refused the clipboard: copy the selected command yourself.");
  }
}
