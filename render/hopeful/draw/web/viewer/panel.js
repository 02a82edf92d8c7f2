// Keeping the controls, the key and the description true to the view.

import { Camera } from "./camera.js";
import { isDark } from "./colours.js";
import { commandFor } from "./command.js";
import { hasBirths, hasLimit, lastLevel, levelName } from "./data.js";
import { element, made, part, write } from "./dom.js";
import { levelOf } from "./exact.js";
import { typeset } from "./numerals.js";
import { drawnLevel, keyOf } from "./painting.js";
import { tellingLevels } from "./tours.js";

/**
 * @import { Found } from "./naming.js"
 * @import { Picture } from "./picture.js"
 * @import { State } from "./state.js"
 * @import { Tours } from "./tours.js"
 */

/** @type {Found | null} */
let described = null;

/** @param {State} state @param {Picture} picture @param {Tours} tours */
export function showPanel(state, picture, tours) {
  const { data, view, palette, selected } = state;
  document.documentElement.dataset.theme = isDark(palette.paper) ? "dark" : "light";
  element("birth", HTMLInputElement).checked = view.colour === "birth";
  element("overlay", HTMLInputElement).checked = view.overlay !== null;
  element("stars", HTMLInputElement).checked = view.stars;
  element("palette", HTMLSelectElement).value = state.paletteName;
  part("birth").toggleAttribute("disabled", !hasBirths(data, view.level));
  for (const id of ["stars", "follow"]) part(id).toggleAttribute("disabled", !data.shapes);
  for (const id of ["play", "level", "overlay"])
    part(id).toggleAttribute("disabled", !lastLevel(data));
  write("play", tours.running === "play" ? "Pause" : "Play");
  const which = selected?.limit ? "this" : "a";
  write("follow", tours.running === "follow" ? "Stop following" : `Follow ${which} star`);
  part("found").ariaLive = tours.running ? "off" : "polite";
  showLevel(state);
  showCommand(state, picture);
  showKey(state);
  write("remark", remarkOn(state, picture));
  if (selected !== described) showFound((described = selected));
}

/** @param {State} state */
function showLevel(state) {
  const { view, camera } = state;
  const { first, last } = tellingLevels(state);
  const slider = element("level", HTMLInputElement);
  // Its ends follow the zoom. A level beyond them puts the thumb at the nearer one.
  const end = last + Number(hasLimit(state.data));
  if (slider.min !== `${first}` || slider.max !== `${end}`) {
    Object.assign(slider, { min: first, max: end });
    const notches = Array.from(
      { length: end - first + 1 },
      (_, k) => new Option("", `${first + k}`),
    );
    part("notches").replaceChildren(...notches);
  }
  slider.value = view.level === Infinity ? slider.max : `${Math.min(view.level, last)}`;
  slider.ariaValueText = levelName(view.level);
  write("level-name", view.level === Infinity ? "limit" : `${view.level}`);
  const whole = Camera.fitting(state.data.bounds, camera.width, camera.height);
  const doublings = Math.round(levelOf(camera.pixel) - levelOf(whole.pixel));
  write("zoom", `zoom ×${Math.abs(doublings) < 4 ? 2 ** doublings : typeset(`2^${doublings}`)}`);
}

/**
 * Once it has been copied, it stays in sight and up to date.
 *
 * @param {State} state
 *
 * @param {Picture} picture
 */
function showCommand(state, picture) {
  const field = element("command", HTMLTextAreaElement);
  if (!field.hidden) field.value = commandFor(state, picture);
}

/** @param {State} state */
function showKey(state) {
  const key = keyOf(state);
  part("key").hidden = !key;
  if (!key) return;
  write("key-heading", key.heading);
  const swatches = key.entries.map(({ colour, label }, k, all) => {
    // Long numbers leave room for only a few labels.
    const isLabelled = all[0].label.length < 3 || [0, all.length >> 1, all.length - 1].includes(k);
    const entry = made("li", isLabelled ? label : "");
    entry.prepend(made("i", "", { background: `rgb(${colour.map(Math.round)})` }));
    return entry;
  });
  part("swatches").replaceChildren(...swatches);
}

/**
 * What the picture does not say for itself.
 *
 * @param {State} state
 *
 * @param {Picture} picture
 */
function remarkOn(state, picture) {
  const { level, stars } = state.view;
  if (picture.isCrowded) return "There are too many stars to ring: zoom in, or lower the level.";
  if (drawnLevel(state) < level) {
    return `Level ${drawnLevel(state)} is drawn: at this zoom, later ones fade to nothing.`;
  }
  if (stars && level === Infinity) return "The rings are where the chains of level 2 end.";
  return stars && level === 0 ? "Level 0 has no stars." : "";
}

/** @param {Found | null} found */
function showFound(found) {
  write("found-heading", found?.heading ?? "");
  part("hint").hidden = Boolean(found);
  const rows = found?.facts.flatMap(([name, value]) => [made("dt", name), made("dd", value)]);
  part("facts").replaceChildren(...(rows ?? []));
}
