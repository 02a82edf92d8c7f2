"""Writing files so that they appear whole or not at all, and never in place of an input."""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from hopeful.core.errors import InputError
from hopeful.core.text import as_path
from hopeful.core.types import FilePath


def suffix_of(path: FilePath, known: Collection[str]) -> str:
    suffix = as_path("path", path).suffix.lower()
    if suffix not in known:
        raise InputError(f"cannot tell how to write {path}: end its name in {', '.join(known)}")
    return suffix


def writable(path: FilePath, inputs: Iterable[FilePath | None] = ()) -> Path:
    """The file that `path` leads to, if it may be replaced and is none of `inputs`."""
    target = Path(os.path.realpath(as_path("path", path)))
    with _reported(path):
        if not target.parent.is_dir():
            raise InputError(f"cannot write {path}: its folder does not exist; create it first")
        if target.is_symlink():
            raise InputError(f"cannot write {path}: its links run in a loop; choose another name")
        if not target.exists():
            return target
        if not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"cannot write {path}: it is a folder or read-only; choose another")
        if any(read and Path(read).exists() and target.samefile(read) for read in inputs):
            raise InputError(f"{path} is also the input, and would be lost: choose another name")
    return target


@contextmanager
def atomic(path: FilePath, inputs: Iterable[FilePath | None] = ()) -> Iterator[Path]:
    """Yield a scratch file beside `path`, which takes its place only if the block succeeds.

    The scratch file has the suffix that was typed, even if `path` is a link to another.
    """
    target = writable(path, inputs)
    scratch = target.with_name(f".hopeful-{os.urandom(6).hex()}{Path(path).suffix}")
    try:
        with _reported(path):
            scratch.touch(exist_ok=False)
            yield scratch
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
    finally:
        with suppress(OSError):
            scratch.unlink()


@contextmanager
def claimed_name(name: FilePath) -> Iterator[Path]:
    """The first of `name`, `name-2`, … that no file has and that no other run is writing."""
    first = Path(name)
    for number in count(1):
        path = first.with_stem(f"{first.stem}-{number}") if number > 1 else first
        claim = path.with_name(f".hopeful-claims-{path.name}")
        with _reported(path):
            try:
                claim.touch(exist_ok=False)
            except FileExistsError:
                continue
        try:
            # Only now: another run may have finished with this name a moment ago.
            if not os.path.lexists(path):
                yield path
                return
        finally:
            claim.unlink(missing_ok=True)


@contextmanager
def _reported(path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error
