"""A window to pan and zoom in, redrawn at the screen's resolution however deep it goes."""

from dataclasses import replace
from fractions import Fraction
from math import hypot
from typing import Any, Unpack

from matplotlib.backend_bases import Event, KeyEvent, MouseEvent
from matplotlib.figure import Figure

from hopeful.core.errors import InputError
from hopeful.core.window import Interval, Point, Window, floor_log2
from hopeful.draw.axis_scale import AxisScale
from hopeful.draw.focus import central_limit_point, describe
from hopeful.draw.mpl.axes import label_axes
from hopeful.draw.mpl.live_image import LiveImage
from hopeful.draw.mpl.style import house_style
from hopeful.draw.view import Look, View
from hopeful.scaling.tower import Tower

KEYS = (
    "drag: pan    wheel: zoom    i, u: zoom at a limit point    + −: level    e: limit    "
    "b: births    click: name    r: print the render command    0: start again"
)
CLICK_PIXELS = 3
MOST_ROWS = 20_000
WIDEST, NARROWEST = Fraction(2**13), Fraction(1, 2**4000)


def explore(tower: Tower, **look: Unpack[Look]) -> "Explorer":
    """Open the explorer, by default on the limit diagram, and wait until it is closed."""
    import matplotlib.pyplot as plt
    from matplotlib.backends.registry import BackendFilter, backend_registry

    look.setdefault("level", None if tower.rule.has_tiles else 0)
    view = View.of(tower, **look)
    if plt.get_backend().lower() in backend_registry.list_builtin(BackendFilter.NON_INTERACTIVE):
        raise InputError("there is no display (or no Tk or Qt) to explore on: use hopeful render")
    with house_style(view.palette):
        explorer = Explorer(view, plt.figure("hopeful", (11, 7.5), layout="none"))
        plt.show()
    return explorer


class Explorer:
    """The axes hold small floats in a `AxisScale`, which is moved whenever they grow awkward."""

    def __init__(self, view: View, figure: Figure) -> None:
        self.home, self.figure = view, figure
        self.ax = figure.add_axes((0.07, 0.14, 0.9, 0.8))
        self.image = LiveImage(self.ax, view, AxisScale.of(view.window), endless=True)
        self.ax.add_image(self.image)
        self.status = figure.text(0.5, 0.055, "", ha="center", size=11, parse_math=False)
        figure.text(0.5, 0.015, KEYS, ha="center", size=10, alpha=0.7)
        self.pressed: MouseEvent | None = None
        self.grabbed = Fraction(0), Fraction(0)
        self.focus: Point | None = None
        self.image.set_mouseover(False)
        manager: Any = figure.canvas.manager
        if manager is not None:
            # matplotlib's own keys would put the axes on a log scale, or reset stale limits.
            figure.canvas.mpl_disconnect(manager.key_press_handler_id)
        handlers: dict[Any, Any] = {
            "scroll_event": self.on_scroll,
            "button_press_event": self.on_press,
            "motion_notify_event": self.on_drag,
            "button_release_event": self.on_release,
            "key_press_event": self.on_key,
            "resize_event": self.on_resize,
        }
        for event, handler in handlers.items():
            figure.canvas.mpl_connect(event, handler)
        self.show(view)

    @property
    def window(self) -> Window:
        """What the axes span, even below row 0."""
        x, y = (
            Interval(*(self.image.frame.exact(axis, end) for end in ends))
            for axis, ends in enumerate((self.ax.get_xlim(), self.ax.get_ylim()))
        )
        return Window(x, y)

    @property
    def view(self) -> View:
        return replace(self.image.view, window=self.window)

    def show(self, view: View) -> None:
        """Move to `view`, widened to the shape of the axes. One past a limit is declined."""
        window = self._filling_axes(view.window)
        if not NARROWEST < window.x.length < max(WIDEST, 4 * self.home.window.x.length):
            return
        most_rows = max(MOST_ROWS, 2 * _simulated_rows(self.home))
        if _simulated_rows(replace(view, window=window)) > most_rows:
            self.say("too many rows to simulate at each redraw: use hopeful render")
            return
        frame = AxisScale.of(window)
        if frame != self.image.frame and self.figure.canvas.toolbar:
            self.figure.canvas.toolbar.update()
        self.image.view, self.image.frame = view, frame
        label_axes(self.ax, frame, window)
        level = "the limit" if view.level is None else f"level {view.level}"
        zoom = floor_log2(self.home.window.y.length / window.y.length * Fraction(3, 2))
        self.ax.set_title(f"rule {view.tower.rule}  ·  {level}  ·  zoom $2^{{{zoom}}}$", size=12)
        self.figure.canvas.draw_idle()

    def zoom(self, factor: Fraction, about: Point) -> None:
        self.show(replace(self.view, window=self.window.mapped(1 / factor, about, about)))

    def say(self, text: str) -> None:
        self.status.set_text(text if len(text) < 150 else f"{text[:140]}… (see the terminal)")
        print(text, flush=True)
        self.figure.canvas.draw_idle()

    def command(self) -> str:
        window = self._visible
        # Ends rounded to a quarter of a pixel keep the numbers short.
        grid = Fraction(2) ** floor_log2(self._pixel / 4)
        x, y = (
            Interval(*(round(end / grid) * grid for end in side)) for side in (window.x, window.y)
        )
        size = f"{round(self.ax.bbox.width)}x{round(self.ax.bbox.height)}"
        return replace(self.view, window=Window(x, y)).command("--size", size, "-o", "view.png")

    def on_scroll(self, event: MouseEvent) -> None:
        if event.inaxes is self.ax:
            self.focus = None
            self.zoom(Fraction(2 ** (event.step / 2)), self._point(event))

    def on_press(self, event: MouseEvent) -> None:
        if event.inaxes is self.ax and not self.figure.canvas.widgetlock.locked():
            self.pressed, self.grabbed = event, self._point(event)

    def on_drag(self, event: MouseEvent) -> None:
        if self.pressed is not None and event.inaxes is self.ax:
            moved = self.window.mapped(Fraction(1), self._point(event), self.grabbed)
            self.show(replace(self.view, window=moved))

    def on_release(self, event: MouseEvent) -> None:
        pressed, self.pressed = self.pressed, None
        if pressed is None:
            # The toolbar's pan or zoom has ended.
            self.show(self.view)
        elif hypot(event.x - pressed.x, event.y - pressed.y) <= CLICK_PIXELS:
            self.say(describe(self.view, self.grabbed, CLICK_PIXELS * self._pixel))

    def on_resize(self, event: Event) -> None:
        self.show(self.view)

    def on_key(self, event: KeyEvent) -> None:
        view = self.view
        # Stepping from the limit begins at the level whose cells are a few pixels wide.
        level = max(0, -floor_log2(self._pixel) - 2) if view.level is None else view.level
        try:
            match event.key:
                case "+" | "=" | "up":
                    self.show(replace(view, level=view.tower.checked_level(level + 1)))
                case "-" | "down":
                    self.show(replace(view, level=max(0, level - 1), overlay=None))
                case "e":
                    self.show(replace(view, level=view.tower.checked_level(None)))
                case "b":
                    view.tower.require_tiles()
                    self.show(replace(view, colour="plain" if view.colour == "birth" else "birth"))
                case "i" | "u":
                    self.zoom(Fraction(2) if event.key == "i" else Fraction(1, 2), self._focus())
                case "r":
                    self.say(self.command())
                case "0" | "home":
                    self.show(self.home)
                case "q" if self.figure.canvas.manager is not None:
                    import matplotlib.pyplot as plt

                    plt.close(self.figure)
        except InputError as error:
            self.say(str(error))

    def _focus(self) -> Point:
        """An exact point to dive at. No hand could keep the pointer on one for 200 doublings."""
        if not (self.focus and self.window.holds(self.focus)):
            self.focus = central_limit_point(replace(self.view, window=self._visible))
        return self.focus

    def _filling_axes(self, window: Window) -> Window:
        box = self.ax.get_position(original=True).transformed(self.figure.transFigure)
        width, height = round(box.width), round(box.height)
        pixel = max(window.x.length / width, window.y.length / height)
        left = window.x.centre - pixel * width / 2
        bottom = max(Fraction(0), window.y.centre - pixel * height / 2)
        return Window(
            Interval(left, left + pixel * width), Interval(bottom, bottom + pixel * height)
        )

    @property
    def _visible(self) -> Window:
        return self.image.visible_window() or self.home.window

    @property
    def _pixel(self) -> Fraction:
        return self.window.x.length / max(1, round(self.ax.bbox.width))

    def _point(self, event: MouseEvent) -> Point:
        x, y = self.ax.transData.inverted().transform((event.x, event.y))
        return self.image.frame.exact(0, x), max(Fraction(0), self.image.frame.exact(1, y))


def _simulated_rows(view: View) -> int:
    return view.window.y.cells(0 if view.tower.rule.has_tiles else view.level or 0).stop
