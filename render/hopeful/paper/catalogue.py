"""Every figure of the gallery, with the parameters that it takes. Nothing here draws."""

from typing import NamedTuple

from hopeful.core.errors import one_of


class Entry(NamedTuple):
    name: str
    title: str
    defaults: dict[str, str]
    """As typed. A plural name takes several values, which are set apart by spaces."""

    @property
    def stem(self) -> str:
        return f"figure-{self.name:0>2}" if self.name.isdigit() else self.name

    @property
    def module(self) -> str:
        return f"hopeful.paper.{self.stem.replace('-', '')}"

    def usage(self) -> str:
        """Its options, with their defaults."""
        words = []
        for name, typed in self.defaults.items():
            words += [f"--{SINGULAR.get(name, name)} {value}" for value in typed.split()]
        return " ".join(words)


SINGULAR = {"rules": "rule", "starts": "start", "levels": "level"}

_FIGURE_8 = {"start": "ones:0,5..9,11", "seed": "0"}
_OBSTACLES = {"start": "ones:2,6,9", "seed": "0"}
_STEP = {"start": "step", "seed": "0"}

_ENTRIES = (
    Entry(
        "1",
        "Four rules with blocking",
        {
            "rules": "2,0,1,1 2,1,1,1 2,3,3,3 2,4,4,5",
            "starts": "single single random:48 random:48",
            "seed": "4",
            "steps": "48",
        },
    ),
    Entry("2", "Update windows", {"rule": "3,2,1,2", "seed": "0"}),
    Entry("3", "A play triangle and its support", {"rule": "2,2,2,0", "height": "5"}),
    Entry("4", "The move discussion", {"rule": "2,1,1,2", **_OBSTACLES, "at": "8,5,3"}),
    Entry("5", "Approaching the terminal level", {"rule": "2,1,1,2", **_OBSTACLES, "at": "8,1,5"}),
    Entry(
        "6", "Blocking in the final move", {"rules": "2,1,1,2 2,1,1,3", **_OBSTACLES, "at": "8,1,5"}
    ),
    Entry("7", "Two towers", {"rules": "0,1 1,2", **_STEP, "levels": "0..3", "steps": "24"}),
    Entry("8", "One doubling", {"rule": "1,1", **_FIGURE_8, "level": "0", "steps": "32"}),
    Entry(
        "9",
        "A triangle, its double and their neighbours",
        {"rule": "1,1", **_FIGURE_8, "steps": "32"},
    ),
    Entry("10", "When a star is born", {"rule": "1,1"}),
    Entry(
        "limit",
        "The limit diagram in its four cases",
        {"rules": "1,1 0,1 1,0 0,0", **_STEP, "steps": "8"},
    ),
    Entry("tiles", "The six tiles", {"rule": "1,1"}),
    Entry("convergence", "A star converges", {"rule": "1,1", **_FIGURE_8, "depth": "11"}),
    Entry(
        "blocking",
        "Blocking that is fixed, and blocking that scales",
        {"rule": "2,1,1,1", **_FIGURE_8, "levels": "2,6,7", "steps": "16"},
    ),
)
FIGURES = {entry.name: entry for entry in _ENTRIES}


def entry_of(number: int | str) -> Entry:
    return FIGURES[one_of("figure", str(number).strip().lstrip("0") or "0", FIGURES)]
