"""Render and check the fractals of Larsson's hopeful-window cellular automata."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hopeful import animate as animate
    from hopeful import life as life
    from hopeful.automaton.evolution import evolve as evolve
    from hopeful.automaton.evolution import rows as rows
    from hopeful.automaton.rule import Rule as Rule
    from hopeful.automaton.start import Start as Start
    from hopeful.checks.run import check as check
    from hopeful.checks.run import theorem1_table as theorem1_table
    from hopeful.checks.survey import survey as survey
    from hopeful.core.diagram import Diagram as Diagram
    from hopeful.core.errors import InputError as InputError
    from hopeful.core.errors import LimitError as LimitError
    from hopeful.core.triangle import Triangle as Triangle
    from hopeful.draw.axes import plot as plot
    from hopeful.draw.explorer import explore as explore
    from hopeful.draw.game import plot_disagreement as plot_disagreement
    from hopeful.draw.game import plot_game as plot_game
    from hopeful.draw.life import save_life as save_life
    from hopeful.draw.output import save as save
    from hopeful.draw.stars import plot_convergence as plot_convergence
    from hopeful.draw.stars import plot_stars as plot_stars
    from hopeful.game.solver import Game as Game
    from hopeful.paper.gallery import figure as figure
    from hopeful.paper.gallery import figures as figures
    from hopeful.scaling.bitmap import locate as locate
    from hopeful.scaling.stars import Star as Star
    from hopeful.scaling.tower import Tower as Tower

# A name is imported on first use, so that no script or command waits for parts it does not need.
_HOMES = {
    "Diagram": "core.diagram",
    "Game": "game.solver",
    "InputError": "core.errors",
    "LimitError": "core.errors",
    "Rule": "automaton.rule",
    "Star": "scaling.stars",
    "Start": "automaton.start",
    "Tower": "scaling.tower",
    "Triangle": "core.triangle",
    "check": "checks.run",
    "evolve": "automaton.evolution",
    "explore": "draw.explorer",
    "figure": "paper.gallery",
    "figures": "paper.gallery",
    "locate": "scaling.bitmap",
    "plot": "draw.axes",
    "plot_convergence": "draw.stars",
    "plot_disagreement": "draw.game",
    "plot_game": "draw.game",
    "plot_stars": "draw.stars",
    "save_life": "draw.life",
    "theorem1_table": "checks.run",
    "rows": "automaton.evolution",
    "save": "draw.output",
    "survey": "checks.survey",
}
_MODULES = "animate", "life"

if not TYPE_CHECKING:
    __all__ = [*_HOMES, *_MODULES]

    def __getattr__(name: str) -> Any:
        if name in _MODULES:
            return import_module(f"hopeful.{name}")
        if name in _HOMES:
            return getattr(import_module(f"hopeful.{_HOMES[name]}"), name)
        raise AttributeError(f"module 'hopeful' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
