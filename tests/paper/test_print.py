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

COLUMN = {"width": "85mm", "font_size": 8}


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
    # Subscripts are 0.7 of their letter.
    sizes = {round(size, 1) for _, size, _ in printed.letters("a.pdf")}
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


@pytest.mark.parametrize(
    ("name", "asked"),
    [
        (3, {"rule": "2,1", **COLUMN}),
        (3, {"rule": "3,4,0,2", "height": 2, "font": "sans", **COLUMN}),
        (9, {"rule": "2,1", "start": "random:30", **COLUMN}),
        (1, {"rule": ["1,4", "0,2"], "start": "random:30", "steps": 1}),
        (1, {"rule": ["0,4", "3,3", "3,2"], "start": ["ones:0,3,4,20", "ones:-100,-97"]}),
    ],
)
def test_labels_find_room_with_other_parameters(folder, name, asked):
    figure(name, **asked).savefig("a.pdf")
    assert printed.clipped_or_overlapping("a.pdf") == []


def test_the_manuals_article_compiles(folder):
    page = (Path(__file__).parents[2] / "docs/for-a-paper.md").read_text("utf-8")
    for line in re.search("```sh\n(.*?)```", page, re.DOTALL)[1].splitlines():
        assert CliRunner().invoke(main, shlex.split(line)[1:]).exit_code == 0
    Path("article.tex").write_text(re.search("```latex\n(.*?)```", page, re.DOTALL)[1])
    run("pdflatex", "-halt-on-error", "article")
    assert "Overfull" not in Path("article.log").read_text(errors="replace")
    assert "onesofboth" in printed.words("article.pdf")
    assert all(f"`{entry.usage()}`" in page for entry in FIGURES.values())
