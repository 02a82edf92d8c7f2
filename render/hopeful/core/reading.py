"""What the readers of starts, Life patterns and pictures share."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopeful.core import limits
from hopeful.core.errors import InputError


@contextmanager
def naming_errors(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong in reading `path` into an InputError that names it."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise InputError(f"cannot unpack {path}: it is damaged or cut short") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check the path") from None


def read_text(path: Path) -> str:
    """A file's text, unpacked if need be. Bytes that are not UTF-8 do no harm in titles."""
    with path.open("rb") as file:
        # The name does not tell: Golly itself comes with a .gz that is not packed.
        content = gzip.GzipFile(fileobj=file) if file.peek().startswith(b"\x1f\x8b") else file
        with TextIOWrapper(content, encoding="utf-8-sig", errors="replace") as decoded:
            text = decoded.read(limits.FILE_LENGTH.most + 1)
    if "\0" in text:
        raise InputError("it is UTF-16 or binary: save it as CSV or plain text, in UTF-8")
    limits.FILE_LENGTH.check(len(text))
    return text


def as_array(value: object) -> NDArray[Any]:
    """`value` as an array. Ragged lists become a lone None, which no caller takes."""
    try:
        array = np.asarray(value)
        # pandas may hold plain numbers as objects.
        return np.asarray(array.tolist()) if array.dtype == object else array
    except ValueError:
        return np.asarray(None)


def holds_bits(array: NDArray[Any]) -> bool:
    return array.dtype.kind in "biuf" and bool(((array == 0) | (array == 1)).all())


def parse_bit(entry: str) -> int | None:
    """0 or 1 as people and programs write them, or None for anything else."""
    if re.fullmatch(r"\+?1([.,]0*)?(e[-+]?0+)?|true", entry, re.IGNORECASE):
        return 1
    if re.fullmatch(r"[-+]?0([.,]0*)?(e[-+]?0+)?|false", entry, re.IGNORECASE):
        return 0
    return None
