// The `hopeful render` command that draws what the canvas shows of the exported window.

import { overlap } from "./camera.js";
import { ratio } from "./exact.js";
import { shortText, smallFractionText } from "./numerals.js";

/**
 * Nothing, if no command can.
 *
 * @param {import("./state.js").State} state
 *
 * @param {import("./picture.js").Picture} picture
 */
export function commandFor({ data, view, camera, palette, paletteName }, picture) {
  const shown = overlap(camera.box, data.bounds);
  if (!shown || !data.command || !palette.option) return "";
  const { left, right, bottom, top } = shown;
  const tidy = camera.tidied(shown);
  /**
   * Exact where that is short, so that edges which lie between pixels stay crisp.
   *
   * @param {keyof typeof shown} side
   */
  const end = (side) => smallFractionText(shown[side]) ?? shortText(tidy[side]);
  const words = [data.command, "--level", view.level === Infinity ? "limit" : view.level];
  words.push("--x", word(`${end("left")}:${end("right")}`));
  words.push("--y", word(`${end("bottom")}:${end("top")}`));
  if (paletteName !== "light") words.push("--palette", word(palette.option));
  if (view.colour !== "plain") words.push("--colour", view.colour);
  if (view.overlay !== null) words.push("--overlay", view.overlay);
  if (view.stars && !picture.isCrowded) words.push("--stars");

  const sides = [right - left, top - bottom].map((side) => ratio(side, camera.pixel));
  const size = sides.map((side) => Math.max(1, Math.round(side)));
  // `render` centres and fits a window as the canvas does, so a centred one keeps its margins.
  const middle = camera.spotOf({ x: (left + right) / 2n, y: (bottom + top) / 2n });
  const isCentred = Math.hypot(middle.x - camera.centre.x, middle.y - camera.centre.y) < 0.5;
  const isFitted = isCentred && (size[0] === camera.width || size[1] === camera.height);
  words.push("--size", (isFitted ? [camera.width, camera.height] : size).join("x"));
  return [...words, "-o", "view.png"].join(" ");
}

/**
 * Unquoted, cmd.exe eats a ^, and a POSIX shell all from a #.
 *
 * @param {string} text
 */
function word(text) {
  return /[#^]/.test(text) ? `"${text}"` : text;
}
