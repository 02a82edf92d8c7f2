"""Writing files so that they appear whole or not at all."""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from hopeful.core.errors import InputError
from hopeful.core.types import FilePath


def suffix_of(path: FilePath, known: Collection[str]) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in known:
        raise InputError(f"cannot tell how to write {path}: end its name in {', '.join(known)}")
    return suffix


@contextmanager
def atomic(path: FilePath) -> Iterator[Path]:
    """Yield a scratch file beside `path`, which takes its place only if the block succeeds."""
    target = Path(path).expanduser().resolve()
    if not target.parent.is_dir():
        raise InputError(f"cannot write {path}: its folder does not exist; create it first")
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise InputError(f"cannot write {path}: it is a folder or read-only; choose another name")
    scratch = target.with_name(f".hopeful-{os.urandom(6).hex()}{target.suffix}")
    try:
        scratch.touch(exist_ok=False)
        yield scratch
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        if scratch.exists():
            scratch.unlink()
