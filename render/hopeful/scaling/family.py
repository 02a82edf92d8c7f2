"""The family tree of a window's stars: who is whose child, back to level 1."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from hopeful.core import limits
from hopeful.core.table import Table
from hopeful.core.table_formats import Row, counted, exact_text
from hopeful.core.window import Point, Window
from hopeful.scaling.stars import limit_point
from hopeful.scaling.tower import Tower


class Member(NamedTuple):
    """A star, by its cell."""

    level: int
    y: int
    x: int


@dataclass(frozen=True)
class FamilyTree:
    """The stars of `level` in `window`, all their forebears, and the window's sterile stars."""

    tower: Tower
    level: int
    window: Window
    parents: dict[Member, Member | None]
    sterile: set[Member]

    def limit(self, star: Member) -> Point | None:
        return None if star in self.sterile else limit_point(star.level, star.x, star.y)

    def outline(self) -> Table:
        """For reading: each star is drawn on a branch of its parent."""
        rows = (
            (f"{branch}({star.x},{star.y})", star.level, self._fate(star))
            for branch, star in self._walk()
        )
        return self._table(("star", "level", "limit"), rows)

    def table(self) -> Table:
        """For programs: the same rows, with the parent's cell."""
        rows = []
        for _, star in self._walk():
            parent, limit = self.parents[star], self.limit(star)
            cell = (parent.x, parent.y) if parent else (None, None)
            rows.append((star.level, star.x, star.y, bool(limit), *cell, *(limit or (None, None))))
        names = "level", "x", "y", "fertile", "child_of_x", "child_of_y", "limit_x", "limit_y"
        return self._table(names, rows)

    def _table(self, names: tuple[str, ...], rows: Iterable[Row]) -> Table:
        youngest = sum(star.level == self.level for star in self.parents)
        families = sum(parent is None for parent in self.parents.values())
        note = f"{counted(youngest, 'star')} of level {self.level}, in {counted(families, 'tree')}"
        return Table(names, rows, notes=[note], key="stars", inputs=[self.tower.start.path])

    def _fate(self, star: Member) -> str:
        limit = self.limit(star)
        return "({}, {})".format(*map(exact_text, limit)) if limit else "sterile"

    def _walk(self) -> Iterator[tuple[str, Member]]:
        """Parents before their children, each with the branches that lead to it."""
        children = defaultdict(list)
        for star in sorted(self.parents, reverse=True):
            children[self.parents[star]].append(star)
        waiting = [("", "", root) for root in children[None]]
        while waiting:
            branch, below, star = waiting.pop()
            yield branch, star
            for from_last, child in enumerate(children[star]):
                fork, trunk = ("├─ ", "│  ") if from_last else ("└─ ", "   ")
                waiting.append((below + fork, below + trunk, child))


def family_tree(tower: Tower, level: int, window: Window) -> FamilyTree:
    """Trace the stars of `level` back. Their forebears may lie outside the window."""
    limits.FAMILY.check(tower.star_count(level, x=window.x, y=window.y))
    stars = tower.stars(level, x=window.x, y=window.y)
    generation = {
        Member(level, y, x) for x, y in zip(stars.x.tolist(), stars.y.tolist(), strict=True)
    }
    parents: dict[Member, Member | None] = {}
    for _ in range(level - 2):
        elders = {star: _parent(star) for star in generation}
        parents |= elders
        generation = set(elders.values())
        limits.FAMILY.check(len(parents))
        limits.FAMILY_DIGITS.check(len(parents) * level)
    parents |= dict.fromkeys(generation)
    sterile = set()
    # A star of level 1 is under two units from the mothers of its children.
    near = Window.of(
        (window.x.low - 3, window.x.high + 3),
        (max(Fraction(0), window.y.low - 3), window.y.high + 3),
    )
    for first in tower.stars(min(level, 1), x=near.x, y=near.y):
        member = Member(1, first.y, first.x)
        children = generation & {Member(2, child.y, child.x) for child in first.children}
        parents |= dict.fromkeys(children, member)
        inside = first.x in window.x.corners(1) and first.y in window.y.corners(1)
        if children or (inside and not first.fertile):
            parents[member] = None
        if not first.fertile:
            sterile.add(member)
    return FamilyTree(tower, level, window, parents, sterile)


def _parent(star: Member) -> Member:
    """From level 2 on, the star of the mother (u, v) is (4u+1, 4v+3); her parent is a mother."""
    return Member(star.level - 1, 4 * (star.y >> 3) + 3, 4 * (star.x >> 3) + 1)
