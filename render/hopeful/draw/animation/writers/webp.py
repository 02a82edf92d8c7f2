"""Lossless animated WebP."""

import struct
from html import escape
from io import BytesIO
from pathlib import Path

from hopeful.draw.animation.reel import Reel
from hopeful.draw.animation.writers.changes import changes

ANIMATED, HAS_XMP, HAS_ALPHA = 0x02, 0x04, 0x10
REPLACE = b"\x02"
"""A frame's pixels take the place of those under them, and are not blended with them."""

RIFF_HEADER = 12
XMP = (
    '<x:xmpmeta xmlns:x="adobe:ns:meta/">'
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    '<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:description>'
    '<rdf:Alt><rdf:li xml:lang="x-default">{}</rdf:li></rdf:Alt>'
    "</dc:description></rdf:Description></rdf:RDF></x:xmpmeta>"
)


def write_webp(reel: Reel, path: Path) -> None:
    flags = ANIMATED | (HAS_XMP * bool(reel.command)) | (HAS_ALPHA * reel.transparent)
    with path.open("wb") as file:
        file.write(b"RIFF\0\0\0\0WEBP")
        sides = _three_bytes_each(reel.size[0] - 1, reel.size[1] - 1)
        file.write(_chunk(b"VP8X", struct.pack("<I", flags) + sides))
        file.write(_chunk(b"ANIM", struct.pack("<IH", 0, reel.once)))
        for change, ticks in changes(reel, 1000, 0xFFFFFF, align=2):
            image, still = change.painting().image(), BytesIO()
            image.save(still, "webp", lossless=True, exact=True, method=1, quality=20)
            place = change.left // 2, change.top // 2, image.width - 1, image.height - 1
            pixels = still.getvalue()[RIFF_HEADER:]
            file.write(_chunk(b"ANMF", _three_bytes_each(*place, ticks) + REPLACE + pixels))
        if reel.command:
            file.write(_chunk(b"XMP ", XMP.format(escape(reel.command, quote=False)).encode()))
        length = file.tell() - 8
        file.seek(4)
        file.write(struct.pack("<I", length))


def _three_bytes_each(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _chunk(kind: bytes, content: bytes) -> bytes:
    return kind + struct.pack("<I", len(content)) + content + bytes(len(content) % 2)
