"""A browser plays each format of animation as the numbered frames have it."""

from base64 import b64decode, b64encode
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from hopeful import Tower, animate

AS_PNG = """(image, width, height) => {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0);
  return canvas.toDataURL().split(",")[1];
}"""
DECODE = f"""async ([content, type]) => {{
  const data = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  const decoder = new ImageDecoder({{ data, type }}), frames = [];
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const track = decoder.tracks.selectedTrack;
  for (let frameIndex = 0; frameIndex < track.frameCount; frameIndex++) {{
    const {{ image }} = await decoder.decode({{ frameIndex }});
    frames.push([({AS_PNG})(image, image.displayWidth, image.displayHeight), image.duration]);
    image.close();
  }}
  return [frames, track.repetitionCount === 0];
}}"""
MICROSECONDS_A_FRAME = 40_000


def on_white(file):
    with Image.open(file) as image:
        white = Image.new("RGBA", image.size, "white")
        return np.asarray(Image.alpha_composite(white, image.convert("RGBA")), int)


@pytest.mark.parametrize("options", [{}, {"transparent": True, "once": True}])
@pytest.mark.parametrize("kind", ["gif", "png", "webp"])
def test_a_browser_plays_the_frames(desktop, tmp_path, kind, options):
    def rescale(name):
        tower = Tower("2,1", "bits:1101")
        return animate.rescale(
            tower, tmp_path / name, level=1, steps=8, size=(120, 90), frames=16, **options
        )

    (tmp_path / "blank.html").touch()
    desktop.page.goto((tmp_path / "blank.html").as_uri())
    content = b64encode(rescale(f"a.{kind}").read_bytes()).decode()
    frames, plays_once = desktop.page.evaluate(DECODE, [content, f"image/{kind}"])
    seen = np.repeat(
        [on_white(BytesIO(b64decode(png))) for png, _ in frames],
        [round(duration / MICROSECONDS_A_FRAME) for _, duration in frames],
        axis=0,
    )
    assert np.abs(seen - [on_white(file) for file in rescale("%d.png").files]).max() <= 1
    assert plays_once == ("once" in options)
