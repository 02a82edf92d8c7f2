"""Names like `frames/%03d.png`, which stand for one file a frame."""

import re
from pathlib import Path
from typing import NamedTuple, Self

from hopeful.core.errors import InputError
from hopeful.core.text import as_path
from hopeful.core.types import FilePath

# A bare %d before a letter is part of a word, as in 50%done.gif.
_NUMBER = re.compile(r"%(\d{1,2})d|%d(?![A-Za-z])")


class Numbering(NamedTuple):
    folder: Path
    before: str
    digits: int
    after: str

    @classmethod
    def of(cls, path: FilePath) -> Self | None:
        """None for a name with no place for a number."""
        path = as_path("path", path)
        if not (found := _NUMBER.search(path.name)):
            return None
        before, after = path.name[: found.start()], path.name[found.end() :]
        if _NUMBER.search(after):
            raise InputError(f"{path} has two places for the frame's number: keep one")
        return cls(path.parent, before, int(found[1] or 0), after)

    def name(self, number: int) -> str:
        return f"{self.before}{str(number).zfill(self.digits)}{self.after}"

    def existing(self) -> list[Path]:
        """The files that a reader of the sequence would take for its frames, in order."""
        pattern, files = f"{re.escape(self.before)}([0-9]+){re.escape(self.after)}", {}
        for file in self.folder.glob("*"):
            if (found := re.fullmatch(pattern, file.name)) and self.name(int(found[1])) == found[0]:
                files[int(found[1])] = file
        return [files[number] for number in sorted(files)]
