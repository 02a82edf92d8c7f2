"""Do the stars converge as the proof of Theorem 3 says?"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from hopeful.core.errors import InputError, instance_of, whole_number
from hopeful.core.keywords import Keywords, takes
from hopeful.core.table import Table, Tabular
from hopeful.core.table_formats import Row, counted
from hopeful.core.text import as_level
from hopeful.core.types import Progress, silent
from hopeful.core.window import Bounds, Point
from hopeful.scaling.chains import Chain, check_size, find_chains
from hopeful.scaling.tower import Tower

COLUMNS = (
    *("chain", "alpha", "limit_x", "limit_y", "level", "x", "y", "paper_x", "paper_y"),
    *("offset_x", "offset_y", "found", "verdict"),
)
NOTHING = None, None


@dataclass(frozen=True, repr=False)
class Convergence(Tabular):
    """What `convergence` found. It yields its chains, and prints as a table of their links.

    Parameters
    ----------
    tower : Tower
        The tower that was searched.
    chains : tuple of Chain
        One for each star, by (y, x).

    Examples
    --------
    >>> convergence(Tower(), depth=2, steps=8)
    <4 chains from level 1 to 3, which all keep to the formula>
    """

    tower: Tower
    chains: tuple[Chain, ...]

    def __repr__(self) -> str:
        first, depth = self.chains[0].star.level, self.chains[0].depth
        verdict = "which all keep to" if self.ok else "some of which depart from"
        chains = counted(len(self.chains), "chain")
        return f"<{chains} from level {first} to {first + depth}, {verdict} the formula>"

    def __iter__(self) -> Iterator[Chain]:
        return iter(self.chains)

    @property
    def ok(self) -> bool:
        """Whether no chain departs from the formula."""
        return all(chain.ok for chain in self.chains)

    def table(self) -> Table:
        """Each link's cell as found, beside the cell that the paper's sequence gives.

        Returns
        -------
        Table
            The rows of `hopeful converge`. A link that is missing has a row too.
        """
        rows = (row for entry in enumerate(self.chains, 1) for row in _rows(*entry))
        inputs = [self.tower.start.path]
        return Table(COLUMNS, rows, notes=self._summary(), document=self.as_dict, inputs=inputs)

    def as_dict(self) -> dict[str, Any]:
        """What `hopeful converge --json` prints.

        Returns
        -------
        dict
            "ok" and "chains". Exact numbers are text, like "3/8".
        """
        return {"ok": self.ok, "chains": [_chain_entry(chain) for chain in self.chains]}

    def _summary(self) -> list[str]:
        chains, level = self.chains, self.chains[0].star.level
        sterile = sum(bool(chain.sterile) for chain in chains)
        sources = [link.found for chain in chains for link in chain.links]
        departing = [number for number, chain in enumerate(chains, 1) if not chain.ok]
        verdict = "Every chain keeps to the paper's sequence (α+2L+2/2ⁿ, y−(3·2ⁿ−3)/2ⁿ)."
        if departing:
            verdict = (
                f"Departures from the paper's sequence: {counted(len(departing), 'chain')}, "
                f"first chain {departing[0]} at level {chains[departing[0] - 1].departure}."
            )
        return [
            f"{counted(len(chains), 'star')} of level {level}: "
            f"{len(chains) - sterile:,} fertile, {sterile:,} sterile. "
            f"Links found: {sources.count('simulation'):,} by simulation, "
            f"{sources.count('tiles'):,} in the tiles.",
            verdict,
        ]


@takes(Keywords)
def convergence(
    tower: Tower,
    level: int = 1,
    depth: int = 8,
    steps: int | None = None,
    x: Bounds | None = None,
    y: Bounds | None = None,
    *,
    progress: Progress = silent,
) -> Convergence:
    """Follow every star of a level down the tower, and compare it with the paper's formula.

    Each link is looked for among the cells beneath the one before. Those cells are simulated
    directly as deep as that is affordable, and past that they come from the tiles.

    Parameters
    ----------
    tower : Tower
        A tower with Γ=2 and B=0.
    level : int, optional
        The level of the stars to begin at, 1 or more.
    depth : int, optional
        How many levels further to follow them.
    steps : int, optional
        Short for ``y=(0, steps)``. It is 32 if neither is given.
    x, y : (low, high), "low:high" or range, optional
        The normalized window that holds the first stars. `x` is fitted to the activity.
    progress : callable, optional
        Called with the levels done and the levels in all.

    Returns
    -------
    Convergence
        Its `ok` says whether every chain keeps to the formula.

    Examples
    --------
    >>> result = convergence(Tower("1,2", "ones:0,2"), depth=3, steps=7)
    >>> result.ok, [chain.sterile for chain in result.chains]
    (True, ['over a merger', None])
    """
    count_links(tower, level, depth, steps, x, y)
    return Convergence(tower, find_chains(tower, tower.stars(level, steps, x, y), depth, progress))


def count_links(
    tower: Tower, level: int, depth: int, steps: int | None, x: Bounds | None, y: Bounds | None
) -> int:
    """How many links `convergence` will look for, at most. It refuses what that would refuse."""
    instance_of("tower", tower, Tower)
    first, depth = as_level(level), whole_number("depth", depth, 0)
    if not first:
        name = "the limit" if first is None else "level 0"
        raise InputError(f"{name} has no stars of its own: begin at a finite level, 1 or more")
    count = tower.star_count(first, steps, x, y)
    if not count:
        window = tower.window(x, y, steps)
        raise InputError(
            f"the window x={window.x}, y={window.y} holds no star of level {first}: "
            "widen it, or try another level or start"
        )
    check_size(count, first, depth)
    return count * (depth + 1)


def _rows(number: int, chain: Chain) -> Iterator[Row]:
    agrees = f"sterile: {chain.sterile}" if chain.sterile else "agrees"
    heading = number, chain.alpha, *(chain.limit or NOTHING)
    pairs = zip_longest(chain.links, chain.predicted)
    for level, (link, predicted) in enumerate(pairs, chain.star.level):
        if link is None:
            yield *heading, level, *NOTHING, *predicted, *NOTHING, None, "departs: no star found"
            return
        cell = link.x, link.y
        verdict = agrees if cell == predicted else "departs"
        compared = *cell, *(predicted or NOTHING), *(link.offset or NOTHING)
        yield *heading, level, *compared, link.found, verdict


def _chain_entry(chain: Chain) -> dict[str, Any]:
    links = [
        {"level": k.level, "x": k.x, "y": k.y, "found": k.found, "offset": _texts(k.offset)}
        for k in chain.links
    ]
    entry = {"alpha": chain.alpha, "limit": _texts(chain.limit), "sterile": chain.sterile}
    return entry | {"departure": chain.departure, "links": links}


def _texts(point: Point | None) -> list[str] | None:
    return None if point is None else list(map(str, point))
