"""Finished files of every format as pixels, drawn by programs that share no code with ours."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from pictures import pixels

OVERSAMPLING = 4
DOCUMENT = r"""\documentclass{article}\usepackage{tikz}\pdfhorigin=0pt\pdfvorigin=0pt
\begin{document}\setbox0=\hbox{\input{%s}\unskip}
\pdfpagewidth=\wd0\pdfpageheight=\dimexpr\ht0+\dp0\relax\shipout\box0\end{document}"""


def run(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    done = subprocess.run([program, *map(str, arguments)], input=b"", capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr)[-2000:].decode(errors="replace")


def as_pdf(path):
    """A PDF whose page is the file's own box."""
    path = Path(path)
    made = path.with_name(f"{path.stem}-{path.suffix[1:]}.pdf")
    if path.suffix == ".tex":
        made.with_suffix(".tex").write_text(DOCUMENT % path.stem)
        run("pdflatex", "-halt-on-error", made.stem)
    elif path.suffix == ".svg":
        run("rsvg-convert", "-f", "pdf", "-o", made, path)
    elif path.suffix == ".eps":
        lossless = "-dAutoFilterColorImages=false", "-dColorImageFilter=/FlateEncode"
        run("gs", "-q", "-dEPSCrop", "-sDEVICE=pdfwrite", *lossless, "-o", made, path)
    return path if path.suffix == ".pdf" else made


def page_of(path):
    return pypdfium2.PdfDocument(Path(as_pdf(path)).read_bytes())[0]


def millimetres(path):
    return page_of(path).get_width() * 25.4 / 72


def seen(path, size, behind=(255, 255, 255)):
    """Red, green and blue at `size`, with row 0 lowest."""
    if Path(path).suffix in (".png", ".tif"):
        with Image.open(path) as image:
            ground = Image.new("RGBA", image.size, behind)
            Image.alpha_composite(ground, image.convert("RGBA")).save("flattened.png")
        return pixels("flattened.png")
    page = page_of(path)
    scale = OVERSAMPLING * size[0] / page.get_width() * (1 - 1e-6)
    image = page.render(scale, fill_color=(*behind, 255)).to_pil().convert("RGB")
    return np.asarray(image.resize(size, Image.Resampling.BOX), int)[::-1]
