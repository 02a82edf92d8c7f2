"""Every figure against a publisher's rules, read from the finished file."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from matplotlib.text import Text

import printed
from hopeful import figure
from hopeful.cli.main import main
from hopeful.paper.catalogue import FIGURES
from rasterize import millimetres, page_of, run


@pytest.mark.parametrize("name", FIGURES)
@pytest.mark.parametrize(("width", "palette", "font"), [(85, "mono", "sans"), (180, "light", None)])
def test_a_figure_is_fit_to_print(folder, name, width, palette, font):
    quick = {"levels": "1..3"} if name == "blocking" else {}
    drawn = figure(name, width=f"{width}mm", font_size=8, palette=palette, font=font, **quick)
    drawn.savefig("a.pdf")
    assert millimetres("a.pdf") == pytest.approx(width, abs=0.01)
    assert page_of("a.pdf").get_height() < 230 / 25.4 * 72
    assert b"/Type3" not in Path("a.pdf").read_bytes()
    assert printed.clipped_or_overlapping("a.pdf") == []
    assert printed.thinnest_line("a.pdf") >= 0.25
    # Subscripts are 0.7 of their letter, and a root sign is scaled to what it covers.
    sizes = {round(size, 1) for letter, size, _ in printed.letters("a.pdf") if letter != "√"}
    assert max(sizes) == 8
    assert min(text.get_size() for text in drawn.findobj(Text) if text.get_text()) >= 6
    assert all(size >= 6 or np.isclose(size / 0.7, [*sizes], atol=0.11).any() for size in sizes)
    colours = np.asarray(page_of("a.pdf").render(2).to_pil().convert("RGB"))
    assert np.ptp(colours, axis=2).any() == (palette != "mono")
    assert {ax.get_ylabel() for ax in drawn.axes if ax.get_xlabel() == "$x$"} <= {"$y$", ""}
    for key in drawn.legends:
        plain = [each for each in key.legend_handles if getattr(each, "get_hatch", 0)]
        greys = [
            h.get_facecolor()[0] for h in plain if not h.get_hatch() and h.get_linewidth() < 0.5
        ]
        assert palette != "mono" or np.diff(sorted(greys)).min(initial=1) > 0.1


def test_the_manuals_article_compiles(folder):
    page = (Path(__file__).parents[2] / "docs/for-a-paper.md").read_text("utf-8")
    for line in re.search("```sh\n(.*?)```", page, re.DOTALL)[1].splitlines():
        assert CliRunner().invoke(main, shlex.split(line)[1:]).exit_code == 0
    Path("article.tex").write_text(re.search("```latex\n(.*?)```", page, re.DOTALL)[1])
    run("pdflatex", "-halt-on-error", "article")
    assert "Overfull" not in Path("article.log").read_text(errors="replace")
    assert "onesofboth" in printed.words("article.pdf")
    assert all(f"`{entry.usage()}`" in page for entry in FIGURES.values())
