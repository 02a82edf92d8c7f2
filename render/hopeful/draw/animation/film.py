"""Writing frames as GIF, APNG, WebP or MP4. All but WebP hold one frame at a time."""

import struct
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from subprocess import PIPE, Popen

import numpy as np
from PIL import GifImagePlugin, PngImagePlugin

from hopeful.core import limits
from hopeful.core.errors import InputError, whole_number
from hopeful.core.files import atomic, suffix_of
from hopeful.core.types import FilePath, Progress, Size
from hopeful.core.window import checked_size
from hopeful.draw.raster.paint import Painting

FPS = 25
FASTEST_GIF = 50
"""Viewers slow down any frame that lasts under 20 ms."""


def frame_size(size: Size) -> Size:
    limits.FRAME_SIDE.check(max(checked_size(size)))
    return checked_size(size)


def frame_count(frames: int) -> int:
    limits.FRAMES.check(whole_number("the number of frames", frames, 1))
    return int(frames)


def write_film(
    path: FilePath,
    frames: Iterable[Painting],
    count: int,
    size: Size,
    fps: float,
    progress: Progress,
) -> Path:
    """Write `count` frames of `size` and at most 256 colours each, to loop for ever."""
    suffix = suffix_of(path, WRITERS)
    fastest = FASTEST_GIF if suffix == ".gif" else 240
    if not 0.1 <= fps <= fastest:
        raise InputError(f"a {suffix} file plays from 0.1 to {fastest} frames a second, not {fps}")
    if suffix == ".webp":
        limits.WEBP_PIXELS.check(count * size[0] * size[1])

    def reported() -> Iterator[Painting]:
        for done, frame in enumerate(frames, 1):
            yield frame
            progress(done, count)

    with atomic(path) as scratch:
        WRITERS[suffix](scratch, reported(), count, size, fps)
    return Path(path)


def _durations(count: int, fps: float, tick: int = 1) -> list[int]:
    """Milliseconds in whole ticks, rounded so that the errors do not add up."""
    ends = np.rint(np.arange(count + 1) * 1000 / fps / tick).astype(int) * tick
    return [int(duration) for duration in np.diff(ends)]


def _write_gif(path: Path, frames: Iterator[Painting], count: int, size: Size, fps: float) -> None:
    with path.open("wb") as file:
        first = previous = None
        for frame, duration in zip(frames, _durations(count, fps, tick=10), strict=True):
            if first is None:
                first = frame
                file.writelines(
                    GifImagePlugin.getheader(Painting.image(frame), info={"loop": 0})[0]
                )
            rows, columns = _changed(previous, frame)
            chunks = GifImagePlugin.getdata(
                Painting.image(Painting(frame.indices[rows, columns], frame.colours)),
                (columns.start, size[1] - rows.stop),
                duration=duration,
                disposal=1,
                include_color_table=not np.array_equal(frame.colours, first.colours),
            )
            file.writelines(chunks)
            # Pillow keeps this list alive until the garbage collector next runs.
            chunks.clear()
            previous = frame
        file.write(b";")


def _changed(previous: Painting | None, frame: Painting) -> tuple[slice, slice]:
    """The rows and columns to draw again. A GIF frame needs at least one pixel."""
    height, width = frame.indices.shape
    if previous is None or not np.array_equal(previous.colours, frame.colours):
        return slice(0, height), slice(0, width)
    differs = previous.indices != frame.indices
    rows, columns = np.flatnonzero(differs.any(axis=1)), np.flatnonzero(differs.any(axis=0))
    if not len(rows):
        return slice(0, 1), slice(0, 1)
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


def _write_apng(path: Path, frames: Iterator[Painting], count: int, size: Size, fps: float) -> None:
    """Pillow's own writer holds every frame, so its chunks are put together here instead."""
    put, sequence = PngImagePlugin.putchunk, 0
    with path.open("wb") as file:
        file.write(b"\x89PNG\r\n\x1a\n")
        for frame, duration in zip(frames, _durations(count, fps), strict=True):
            chunks = PngImagePlugin.getchunks(Painting.image(frame).convert("RGB"))
            pixels = b"".join(content for kind, content, _ in chunks if kind == b"IDAT")
            if sequence == 0:
                put(file, b"IHDR", chunks[0][1])
                put(file, b"acTL", struct.pack(">2I", count, 0))
            put(file, b"fcTL", struct.pack(">5I2H2B", sequence, *size, 0, 0, duration, 1000, 0, 0))
            if sequence == 0:
                put(file, b"IDAT", pixels)
            else:
                put(file, b"fdAT", struct.pack(">I", sequence + 1), pixels)
            sequence += 2 if sequence else 1
        put(file, b"IEND")


def _write_webp(path: Path, frames: Iterator[Painting], count: int, size: Size, fps: float) -> None:
    first, *rest = map(Painting.image, frames)
    durations = _durations(count, fps)
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, lossless=True)


def _write_mp4(path: Path, frames: Iterator[Painting], count: int, size: Size, fps: float) -> None:
    if find_spec("imageio_ffmpeg") is None:
        raise InputError("MP4 needs the mp4 extra: pip install imageio-ffmpeg, or write a GIF")
    from imageio_ffmpeg import get_ffmpeg_exe

    # H.264 needs even sides, so an odd one gets its last line of pixels twice.
    width, height = (side + side % 2 for side in size)
    command = [get_ffmpeg_exe(), "-y", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgb24"]
    command += ["-s", f"{width}x{height}", "-r", str(fps), "-i", "-"]
    command += ["-c:v", "libx264", "-crf", "16", "-pix_fmt", "yuv420p", str(path)]
    with Popen(command, stdin=PIPE, stderr=PIPE) as encoder:
        assert encoder.stdin is not None
        with suppress(BrokenPipeError):
            for indices, colours in frames:
                even = np.pad(indices, ((size[1] % 2, 0), (0, size[0] % 2)), mode="edge")
                encoder.stdin.write(
                    Painting.image(Painting(even, colours)).convert("RGB").tobytes()
                )
        complaint = encoder.communicate()[1].decode(errors="replace").strip()
    if encoder.returncode or complaint:
        raise OSError(f"ffmpeg failed: {complaint.rpartition(chr(10))[2]}")


WRITERS: dict[str, Callable[[Path, Iterator[Painting], int, Size, float], None]] = {
    ".gif": _write_gif,
    ".apng": _write_apng,
    ".png": _write_apng,
    ".webp": _write_webp,
    ".mp4": _write_mp4,
}
