"""What an animation function returns: a path that plays in a notebook."""

from base64 import b64encode
from html import escape
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from hopeful.draw.animation.numbering import Numbering
from hopeful.draw.animation.options import FPS

if TYPE_CHECKING:
    _NativePath = Path
else:
    # Before Python 3.12 only the system's own kind of Path can be subclassed.
    _NativePath = type(Path())

MEDIA = {
    ".gif": "image/gif",
    ".apng": "image/png",
    ".png": "image/png",
    ".webp": "image/webp",
    ".mp4": "video/mp4",
}
PREVIEW_SIDE, PREVIEW_FRAMES = 480, 300


class Film(_NativePath):
    """The `pathlib.Path` of an animation, which a notebook plays.

    Parameters
    ----------
    *args : str or Path
        The parts of the path.
    **kwargs
        Ignored, as by `pathlib.Path`.

    Examples
    --------
    >>> from hopeful import Tower, animate
    >>> film = animate.evolve(Tower(), "rows/%02d.png", steps=4, frames=3)
    >>> film.parent.name, [file.name for file in film.files]
    ('rows', ['00.png', '01.png', '02.png'])
    """

    _fps: float = FPS
    _once: bool = False

    @property
    def files(self) -> list[Path]:
        """The numbered frames in order; or the one file, for any other animation."""
        numbering = Numbering.of(self)
        return numbering.existing() if numbering else [Path(self)]

    def _repr_html_(self) -> str | None:
        """The file is embedded, so that the notebook still plays it when shared.

        Paths made from this one, such as its parent, are Films too, with nothing to play.
        """
        media = MEDIA.get(self.suffix.lower())
        if not media or not (files := [file for file in self.files if file.is_file()]):
            return None
        if len(files) > 1:
            media, content = "image/webp", self._preview(files)
        else:
            content = files[0].read_bytes()
        source = f'src="data:{media};base64,{b64encode(content).decode()}"'
        if media.startswith("video"):
            return f"<video {source} controls autoplay muted{' loop' * (not self._once)}></video>"
        return f'<img {source} alt="{escape(self.name)}">'

    def _preview(self, files: list[Path]) -> bytes:
        every, preview = -(-len(files) // PREVIEW_FRAMES), BytesIO()
        first, *rest = map(_thumbnail, files[::-every][::-1])
        timing = {"duration": round(1000 * every / self._fps), "loop": int(self._once)}
        first.save(preview, "webp", save_all=True, append_images=rest, method=0, **timing)
        return preview.getvalue()


def played(path: Path, fps: float, once: bool) -> Film:
    """Numbered frames and MP4 do not say how they are to be played, so their Film remembers."""
    film = Film(path)
    film._fps, film._once = fps, once
    return film


def _thumbnail(file: Path) -> Image.Image:
    with Image.open(file) as image:
        image.thumbnail((PREVIEW_SIDE, PREVIEW_SIDE))
        return image.copy()
