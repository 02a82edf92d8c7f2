// Binding the buttons, the slider and the keys to their actions.

import { hasLimit } from "./data.js";
import { element } from "./dom.js";

/**
 * @import { Action } from "./actions.js"
 * @import { State } from "./state.js"
 * @import { Tours } from "./tours.js"
 */

/** @type {Record<string, string>} */
const KEYS = {
  arrowleft: "left",
  arrowright: "right",
  arrowup: "up",
  arrowdown: "down",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  "]": "finer",
  "[": "coarser",
  e: "limit",
  p: "play",
  f: "follow",
  b: "birth",
  o: "overlay",
  s: "stars",
  enter: "name",
  escape: "deselect",
  r: "copy",
  0: "reset",
};
/** These change the look, and let a tour go on. */
const DURING_TOURS = ["birth", "overlay", "stars", "copy", "save"];

/** @param {State} state @param {Tours} tours @param {Record<string, Action>} actions */
export function listenForControls(state, tours, actions) {
  /** @param {string} name */
  const act = (name, isRepeated = false) => {
    if (document.getElementById(name)?.matches(":disabled")) return;
    const wasRunning = tours.running === name;
    if (!DURING_TOURS.includes(name)) tours.stop();
    const changes = wasRunning ? null : actions[name]();
    if (changes) state[isRepeated ? "move" : "change"](changes);
  };
  for (const name in actions) {
    document.getElementById(name)?.addEventListener("click", () => act(name));
  }

  addEventListener("keydown", (event) => {
    const name = KEYS[event.key.toLowerCase()];
    // Some keyboards type brackets with AltGr, which reports Ctrl and Alt.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    if (!name || isShortcut || (event.altKey && !"[]".includes(event.key))) return;
    if (event.target instanceof Element && event.target.matches(controlsUsing(event.key))) return;
    event.preventDefault();
    act(name, event.repeat);
  });

  const slider = element("level", HTMLInputElement);
  slider.addEventListener("input", () => {
    const isLimit = hasLimit(state.data) && slider.value === slider.max;
    tours.stop();
    state.move(state.atLevel(isLimit ? Infinity : slider.valueAsNumber));
  });

  const palettes = element("palette", HTMLSelectElement);
  palettes.append(...Object.keys(state.data.palettes).map((name) => new Option(name)));
  palettes.addEventListener("change", () => state.change({ palette: palettes.value }));
}

/**
 * A selector for the controls that have their own use for a key.
 *
 * @param {string} key
 */
function controlsUsing(key) {
  if (key === "Enter") return "button, input, select, summary, textarea";
  return key.startsWith("Arrow") ? "[type=range], select, textarea" : "select";
}
