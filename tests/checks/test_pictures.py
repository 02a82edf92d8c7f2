"""The finished pictures of counterexamples and of the map of rules, and the paper's page."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from matplotlib.figure import Figure
from PIL import Image
from skimage.measure import label

from hopeful import InputError, check, plot_counterexample, plot_rule_map, survey_table
from hopeful.cli.main import main
from hopeful.core import parallel
from pictures import colour_at, pixels

ACCENT, INK, PALE = (0xF5, 0x82, 0x1F), "#17335c", "#c7ced8"
PAPER_PAGE = (Path(__file__).parents[2] / "docs/paper.md").read_text("utf-8")


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 1)


def run(line):
    return CliRunner().invoke(main, shlex.split(line.removeprefix("hopeful ")))


def marked(path):
    return np.abs(pixels(path) - ACCENT).max(axis=2) < 25


@pytest.mark.parametrize(
    ("statement", "box"),
    [("lemma1", (0.5, 3.5)), ("claim1", (1.75, 1.75)), ("theorem3-triangles", (1.5, 0.5))],
)
def test_a_counterexamples_command_marks_its_place(folder, statement, box):
    example = check(level=2, steps=8)[statement].counterexample
    assert run(example.command.replace("--axes", "--size 400x400")).exit_code == 0
    rows, columns = np.nonzero(marked("counterexample.png"))
    for axis, places, centre in zip("xy", (columns, rows), box, strict=True):
        low, high = map(float, example.view[axis].split(":"))
        middle = low + (high - low) * (places.min() + places.max()) / 800
        assert middle == pytest.approx(centre, abs=0.1)


def test_a_reports_picture_marks_each_failure_and_records_its_command(folder):
    line = "hopeful check theorem1 --rule 2,0,1,1 --start single --x -3:9 -o a.png"
    assert run(f"{line} --width 85mm --dpi 254").exit_code == 0
    assert label(marked("a.png")).max() == 2 + 1, "two failures, and the key"
    first = pixels("a.png")
    assert first.shape[1] == 850
    with Image.open("a.png") as image:
        recorded = image.info["Comment"]
    (folder / "a.png").unlink()
    assert run(recorded).exit_code == 0
    assert (pixels("a.png") == first).all()


def test_with_no_failure_there_is_no_picture(folder):
    assert "no counterexample" in run("check theorem1 --rule 1,1 -o a.png").stderr
    assert not list(folder.iterdir())
    with pytest.raises(InputError, match="example must be"):
        plot_counterexample(None)


def test_each_rule_has_the_colour_of_its_verdict():
    ax = Figure().subplots()
    plot_rule_map(survey_table(2, 1, 2, window=2), ax)
    # The columns of L=1 begin at 3.5.
    assert [colour_at(ax, 2, b) for b in range(5)] == [PALE, PALE, PALE, INK, "#ffffff"]
    assert [colour_at(ax, 5.5, b) for b in range(5)] == [PALE, PALE, PALE, "#f5821f", INK]


@pytest.mark.parametrize("page", ["", "--width 85mm --font-size 8"])
def test_the_maps_picture_has_a_cell_for_each_rule(folder, page):
    assert run(f"survey --table 3,2,2 --dpi 200 {page} -o a.png").exit_code == 0
    counts = [
        (np.bincount(label((pixels("a.png") == [*bytes.fromhex(c[1:])]).all(axis=2)).ravel()) > 150)
        for c in (PALE, INK)
    ]
    # Of the 81 rules 28 die. The background and the key's patch count too.
    assert [int(each.sum()) - 2 for each in counts] == [53, 28]


@pytest.mark.parametrize("line", re.findall(r"\| `(hopeful [^`]+)` \|", PAPER_PAGE))
def test_each_command_of_the_papers_page_runs(line):
    assert run(line).exit_code == 0


def test_long_captions_are_not_clipped(folder):
    words = [
        "check",
        "--rule",
        "0,3",
        "--start",
        "ones:0..1,3,6..9,11",
        "--level",
        "2",
        "-o",
        "a.png",
    ]
    assert CliRunner().invoke(main, words).exit_code == 0
    with Image.open("a.png") as picture:
        assert np.asarray(picture.convert("L"))[:2].min() == 255
