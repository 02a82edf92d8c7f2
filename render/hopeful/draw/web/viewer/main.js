// Putting the page together.

import { actionsOf, selectAt } from "./actions.js";
import { showAxes } from "./axes.js";
import { listenForControls } from "./controls.js";
import { loadData } from "./data.js";
import { element } from "./dom.js";
import { listenForGestures } from "./gestures.js";
import { showOutline } from "./outline.js";
import { showPanel } from "./panel.js";
import { Picture } from "./picture.js";
import { State } from "./state.js";
import { Tours } from "./tours.js";

async function start() {
  const canvas = element("picture", HTMLCanvasElement);
  const state = new State(await loadData(element("data", HTMLScriptElement).text));
  const [picture, tours] = [new Picture(canvas, state), new Tours(state)];

  let frame = 0;
  /** @param {boolean} isMoving */
  const redraw = (isMoving) => {
    frame = 0;
    picture.draw(isMoving);
    showAxes(state);
    showOutline(state);
    showPanel(state, picture, tours);
  };
  let isMoving = false;
  state.onChange = (moves) => {
    canvas.ariaBusy = "true";
    isMoving = moves;
    frame ||= requestAnimationFrame(() => redraw(isMoving));
  };

  const measure = () => {
    const { width, height } = canvas.getBoundingClientRect();
    /** @param {number} side */
    const pixels = (side) => Math.max(1, Math.round(side * devicePixelRatio));
    state.size = { width: pixels(width), height: pixels(height), density: devicePixelRatio };
    state.onChange(false);
  };
  /** The density changes when the window moves to another screen. */
  const watchDensity = () => {
    measure();
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", watchDensity, { once: true });
  };
  watchDensity();
  new ResizeObserver(measure).observe(canvas);
  state.prefersDark.addEventListener("change", () => state.onChange(false));

  listenForControls(state, tours, actionsOf(state, picture, tours));
  listenForGestures(canvas, state, {
    onTouch: () => tours.stop(),
    onClick: (spot) => selectAt(state, spot),
  });
  addEventListener("popstate", () => {
    tours.stop();
    state.restore();
  });
  state.restore();
}

await start();
