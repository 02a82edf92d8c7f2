"""H.264 video, as browsers, slides and editors want it."""

import struct
from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from hopeful.core.errors import InputError
from hopeful.draw.animation.reel import Reel
from hopeful.draw.raster.paint import Painting

# Left to itself ffmpeg converts by BT.601 and says nothing, while players assume BT.709.
BT709 = (
    "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format=yuv420p,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
)
# Threads cost memory, and so does looking ahead, which zerolatency turns off.
ENCODER = "-crf 17 -preset veryfast -threads 2 -tune zerolatency -movflags +faststart"


def write_mp4(reel: Reel, path: Path) -> None:
    if reel.transparent:
        raise InputError("MP4 cannot be transparent: write WebP, APNG, GIF or numbered frames")
    if find_spec("imageio_ffmpeg") is None:
        raise InputError("MP4 needs the mp4 extra: pip install imageio-ffmpeg, or write a GIF")
    from imageio.v2 import get_writer

    words = [*ENCODER.split(), "-vf", BT709, "-metadata", f"comment={reel.command}"]
    settings = {"codec": "libx264", "quality": None, "macro_block_size": 2, "output_params": words}
    video, last = get_writer(path, fps=reel.fps, **settings), None  # type: ignore[arg-type]
    # imageio's own `with` would leave ffmpeg running after an error or an interruption.
    with closing(video):
        for frame in reel.frames:
            if frame is not last:
                last, pixels = frame, np.asarray(_even(frame).image().convert("RGB"))
            try:
                video.append_data(pixels)
            except OSError:
                break
    if not _is_finished(path):
        raise OSError("ffmpeg stopped early; is the disk full?")


def _even(frame: Painting) -> Painting:
    """H.264 needs even sides, so an odd one gets its last line of pixels twice."""
    height, width = frame.indices.shape
    return Painting(np.pad(frame.indices, ((height % 2, 0), (0, width % 2)), "edge"), frame.colours)


def _is_finished(path: Path) -> bool:
    """imageio does not say whether ffmpeg failed. Its last act is to put the index first."""
    boxes, end = [], 0
    with path.open("rb") as file, suppress(struct.error):
        while True:
            file.seek(end)
            length, kind = struct.unpack(">I4s", file.read(8))
            end += struct.unpack(">Q", file.read(8))[0] if length == 1 else max(8, length)
            boxes.append(kind)
    return boxes[1:2] == [b"moov"] and boxes[-1] == b"mdat" and end == path.stat().st_size
