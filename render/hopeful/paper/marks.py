"""Telling the gallery's own files from a user's, which it must not replace unasked."""

import re
from collections.abc import Callable
from html import unescape
from pathlib import Path

from hopeful.paper.catalogue import Entry

MARK = "Written by `hopeful figures`."
"""It stands for a figure's command where there is none."""

SIGNATURE = f"<!-- {MARK} -->"
ENDINGS = {
    # A comment block, and then the byte that ends a GIF.
    ".gif": b"\x21\xfe" + bytes([len(MARK)]) + MARK.encode() + b"\0;",
    ".html": f"{SIGNATURE}\n".encode(),
}
"""`hopeful animate` and `hopeful explore` write such files too, so the gallery's end in a mark."""

UNMARKED_GIFS = {
    "rescale.gif": ((736, 560), 175, 0x07070F1F3B3F7F00),
    "zoom.gif": ((960, 540), 40, 0xFCFCF9FFF0F0E0C0),
}
"""Version 0.1 marked no GIF. These are the size, frames and likeness of its two."""


def add_mark(path: Path) -> None:
    whole = path.read_bytes()
    path.write_bytes((whole[:-1] if path.suffix == ".gif" else whole) + ENDINGS[path.suffix])


def is_ours(path: Path, entry: Entry | None) -> bool:
    """Whether the gallery wrote this file: as that figure, or as one of its other files."""
    try:
        if entry:
            words = f"{_COMMANDS[path.suffix](path)} "
            return words.startswith((f"hopeful figures {entry.name} ", MARK))
        if path.suffix == ".md":
            return path.read_bytes().startswith(SIGNATURE.encode())
        return path.read_bytes().rstrip().endswith(ENDINGS[path.suffix].rstrip()) or (
            path.name in UNMARKED_GIFS and _is_unmarked_gif(path)
        )
    except Exception:
        # Whatever cannot be read, for whichever reason, is not ours.
        return False


def likeness(path: Path) -> int:
    """64 bits that say which parts of a GIF's first frame are darker than the whole."""
    from PIL import Image

    with Image.open(path) as image:
        parts = image.convert("L").resize((8, 8), Image.Resampling.BOX).tobytes()
    return sum(1 << k for k, part in enumerate(parts) if 64 * part < sum(parts))


def _is_unmarked_gif(path: Path) -> bool:
    from PIL import Image

    size, frames, usual = UNMARKED_GIFS[path.name]
    with Image.open(path) as image:
        is_alike = (image.size, image.info.get("comment")) == (size, None)
        is_alike = is_alike and getattr(image, "n_frames", 1) == frames
    is_alike = is_alike and (likeness(path) ^ usual).bit_count() <= 2
    return is_alike and is_ours(path.with_name("README.md"), None)


def _in_bitmap(path: Path) -> str:
    from PIL import ExifTags, Image

    with Image.open(path) as image:
        if image.format == "PNG":
            return str(image.info["Comment"]) if image.info["Software"] == "hopeful" else ""
        tags = image.getexif()
        is_ours = tags[ExifTags.Base.Software] == "hopeful"
        return str(tags[ExifTags.Base.ImageDescription]) if is_ours else ""


def _in_pdf(path: Path) -> str:
    """Only the document's own record counts, and not that of a figure which it includes."""
    pdf = path.read_bytes().decode("latin-1")
    number = re.findall(r"/Info (\d+) 0 R", pdf)[-1]
    record = pdf.rpartition(f"\n{number} 0 obj")[2].partition("endobj")[0]
    # A command that is not ASCII is stored as UTF-16.
    record = record.replace("\0", "").replace("\xfe\xff", "")
    return _first(r"/Subject\s*\(([^)]*)", record) if "(hopeful)" in record else ""


def _in_svg(path: Path) -> str:
    record = path.read_text(encoding="utf-8").partition("</metadata>")[0]
    is_ours = "<dc:title>hopeful</dc:title>" in record
    return unescape(_first("<dc:description>([^<]*)", record)) if is_ours else ""


def _in_eps(path: Path) -> str:
    header = path.read_bytes().partition(b"%%EndComments")[0].decode()
    return _first("%%Creator: hopeful\n%%Title: (.*)", header)


def _first(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    return found[1] if found else ""


_COMMANDS: dict[str, Callable[[Path], str]] = {
    ".png": _in_bitmap,
    ".tif": _in_bitmap,
    ".tiff": _in_bitmap,
    ".pdf": _in_pdf,
    ".svg": _in_svg,
    ".eps": _in_eps,
}
