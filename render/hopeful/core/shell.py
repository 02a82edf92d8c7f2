"""Writing a command line that a person can paste."""

import os
import re
import shlex
from collections.abc import Iterable

LONGEST_LINE = 30_000
"""Characters. Windows starts no process with a command line past 32,767."""

_PLAIN = re.compile(r"[\w@+=:,./-]+", re.ASCII)
_SPECIAL_IN_DOUBLE_QUOTES = re.compile(r'["$`\\!%\n]')


def command_line(words: Iterable[object]) -> str:
    """`hopeful` and `words`, or nothing if no shell would take so long a line.

    >>> print(command_line(["render", "--title", "One doubling"]))
    hopeful render --title "One doubling"
    """
    line = " ".join(["hopeful", *(_quoted(str(word)) for word in words)])
    # A name that is not UTF-8 could not be stored in a picture, nor a NUL be typed.
    is_storable = not re.search("[\0\ud800-\udfff]", line)
    return line if is_storable and len(line) <= LONGEST_LINE else ""


def _quoted(word: str) -> str:
    """Double quotes mean the same to cmd.exe and to a POSIX shell, so they come first."""
    if _PLAIN.fullmatch(word):
        return word
    if not _SPECIAL_IN_DOUBLE_QUOTES.search(word):
        return f'"{word}"'
    if os.name != "nt":
        return shlex.quote(word)
    return '"' + re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", word) + '"'
