"""Names for sizes, paths and callbacks. The command line loads these without NumPy."""

import os
from collections.abc import Callable
from typing import TypeAlias

Size: TypeAlias = tuple[int, int]
"""Width and height, in pixels."""

Level: TypeAlias = int | str | None
"""A level of the tower. The limit is None, or "limit"."""

FilePath: TypeAlias = str | os.PathLike[str]

Progress: TypeAlias = Callable[[int, int], None]
"""Called with the work done so far and the work in all."""


def silent(done: int, total: int) -> None:
    """The `Progress` that reports nothing."""
