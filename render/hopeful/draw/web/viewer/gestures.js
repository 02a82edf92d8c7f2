// The mouse, trackpad and fingers on the canvas: drag, wheel, pinch and click.

import { clamped } from "./exact.js";

/**
 * @import { Spot } from "./camera.js"
 * @import { State } from "./state.js"
 */

/** A press that moves less than this, in the page's pixels, is a click. */
const CLICK_SLACK = 5;
/** Doublings for each unit of a wheel that counts in pixels, lines or pages. */
const WHEEL_RATES = [1 / 240, 1 / 6, 1];
/** A trackpad's pinch comes as small turns of the wheel with Ctrl held. */
const PINCH_RATE = 1 / 70;

/**
 * @param {HTMLCanvasElement} canvas
 *
 * @param {State} state
 *
 * @param {{onTouch: () => void, onClick: (spot: Spot) => void}} handlers
 */
export function listenForGestures(canvas, state, { onTouch, onClick }) {
  /** @type {Map<number, Spot>} */
  const pointers = new Map();
  /** @type {Spot | null} Where a press began, as long as it may be a click. */
  let pressed = null;

  /** @param {MouseEvent} event */
  const spotOf = ({ clientX, clientY }) => {
    const { left, bottom, width, height } = canvas.getBoundingClientRect();
    const x = ((clientX - left) * state.size.width) / width;
    return { x, y: ((bottom - clientY) * state.size.height) / height };
  };

  /** The middle of the first two pointers, and how far apart they are. */
  const grip = () => {
    const [first, second = first] = pointers.values();
    const spread = Math.hypot(first.x - second.x, first.y - second.y);
    return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, spread: spread || 1 };
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    onTouch();
    pointers.set(event.pointerId, spotOf(event));
    pressed = pointers.size === 1 ? spotOf(event) : null;
  });

  // On the window, so that a drag goes on outside the canvas.
  addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const spot = spotOf(event);
    const slack = CLICK_SLACK * state.size.density;
    if (pressed && Math.hypot(spot.x - pressed.x, spot.y - pressed.y) < slack) return;
    pressed = null;
    const before = grip();
    pointers.set(event.pointerId, spot);
    const after = grip();
    state.move(state.placing(state.camera.pointAt(before), after, after.spread / before.spread));
  });

  addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && pressed) onClick(pressed);
  });
  addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));

  /** @param {MouseEvent} event @param {number} doublings */
  const zoomedAt = (event, doublings) => {
    const spot = spotOf(event);
    return state.placing(state.camera.pointAt(spot), spot, 2 ** clamped(doublings, -8, 8));
  };

  /** @param {WheelEvent} event */
  const turn = (event) => {
    event.preventDefault();
    onTouch();
    const isPinch = event.ctrlKey && !event.deltaMode && Math.abs(event.deltaY) < 50;
    const rate = isPinch ? PINCH_RATE : WHEEL_RATES[event.deltaMode];
    state.move(zoomedAt(event, -event.deltaY * rate));
  };
  canvas.addEventListener("wheel", turn, { passive: false });
  canvas.addEventListener("dblclick", (event) => {
    state.change(zoomedAt(event, event.shiftKey ? -1 : 1));
  });
}
