"""One PNG a frame, for beamer and video editors."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from hopeful.core.errors import InputError
from hopeful.core.files import writable
from hopeful.core.types import FilePath
from hopeful.draw.animation.numbering import Numbering
from hopeful.draw.animation.reel import Reel

MARK = "hopeful: a numbered frame"
"""Only a file with this as its Software may be replaced or removed."""


def write_numbered(reel: Reel, numbering: Numbering, inputs: Iterable[FilePath | None]) -> None:
    """The frames take the place of an earlier run's only when all of them have been drawn."""
    folder, inputs = numbering.folder, list(inputs)
    if not numbering.after.lower().endswith(".png"):
        raise InputError("numbered frames are PNG: end the name in .png, or leave out its %d")
    made: list[Path] = []
    try:
        made = [each for each in (folder, *folder.parents) if not each.exists()]
        _earlier_frames(numbering, inputs)
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".hopeful-", dir=folder) as scratch:
            files = _draw(reel, numbering, Path(scratch))
            for earlier in reversed(_earlier_frames(numbering, inputs)):
                earlier.unlink()
            for file in files:
                file.replace(folder / file.name)
    except OSError as error:
        raise InputError(f"cannot write frames in {folder}: {error.strerror or error}") from error
    finally:
        for each in made:
            # Only a folder that is still empty can be removed.
            with suppress(OSError):
                each.rmdir()


def _draw(reel: Reel, numbering: Numbering, folder: Path) -> list[Path]:
    from imageio.v3 import imwrite

    text, files, last = PngInfo(), list[Path](), None
    text.add_text("Software", MARK)
    if reel.command:
        text.add_text("Comment", reel.command)
    for number, frame in enumerate(reel.frames):
        files.append(folder / numbering.name(number))
        if frame is last:
            shutil.copyfile(files[-2], files[-1])
            continue
        pixels = np.asarray(frame.image().convert("RGBA" if reel.transparent else "RGB"))
        png = imwrite("<bytes>", pixels, extension=".png", pnginfo=text, compress_level=3)
        files[-1].write_bytes(png)
        last = frame
    return files


def _earlier_frames(numbering: Numbering, inputs: list[FilePath | None]) -> list[Path]:
    files = numbering.existing()
    for file in files:
        writable(file, inputs)
        if not _is_ours(file):
            raise InputError(
                f"{file} is not a frame of ours, and would be lost or taken for one: "
                "choose another folder or name"
            )
    return files


def _is_ours(file: Path) -> bool:
    with suppress(OSError, Image.DecompressionBombError), Image.open(file) as image:
        return image.info.get("Software") == MARK
    return False
