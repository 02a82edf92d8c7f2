"""The gallery's files: what they record, and whose they may replace."""

import re
import shlex
from pathlib import Path

import matplotlib as mpl
import pytest
from click.testing import CliRunner
from PIL import Image
from PIL.PngImagePlugin import PngInfo

import printed
from hopeful import InputError, Palette, Start, Tower, figures, save
from hopeful.cli.main import main
from hopeful.core import parallel
from hopeful.paper import marks
from hopeful.paper.catalogue import FIGURES
from pictures import film, pixels

EVERY_FORMAT = "png,pdf,svg,eps,tiff"


def hopeful(line):
    return CliRunner().invoke(main, shlex.split(line))


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_the_whole_gallery(folder, monkeypatch):
    written = figures("out")
    assert len(written) == 3 * len(FIGURES) + 4
    assert sum(path.stat().st_size for path in written) < 5_000_000
    # `figures` does not measure the text of a figure that is left as it is.
    assert not any(printed.clipped_or_overlapping(p) for p in written if p.suffix == ".pdf")
    readme = Path("out/README.md").read_text("utf-8")
    assert set(re.findall(r"]\((.+?)\)", readme)) == {path.name for path in written[:-1]}
    assert "reconstructions" in readme
    assert "theorem2-sharp" in readme
    assert all(len(film(f"out/{name}.gif")[0]) > 20 for name in ("rescale", "zoom"))
    assert all(marks.is_ours(path, None) for path in written[-4:])
    monkeypatch.setattr(parallel, "cores", lambda: 1)
    with mpl.rc_context({"savefig.facecolor": "red", "pdf.compression": 0, "font.size": 20}):
        figures("again", [9, 8])
    assert contents("again").items() <= contents("out").items()


def test_its_own_files_are_replaced_in_every_format(folder):
    figures("out", 3, format=EVERY_FORMAT, height=2, dpi=50)
    first = contents("out")
    figures("out", "3", format=EVERY_FORMAT, dpi=50)
    assert all(first[name] != now for name, now in contents("out").items())


@pytest.mark.parametrize("suffix", EVERY_FORMAT.split(","))
def test_a_picture_from_render_is_the_users(folder, suffix):
    save(Tower(), f"figure-03.{suffix}", steps=2, size=(200, 200), title="hopeful figures 3")
    before = contents(".")
    with pytest.raises(InputError, match=rf"figure-03.{suffix} did not come .* --force"):
        figures(".", [2, 3], format=EVERY_FORMAT)
    assert contents(".") == before


@pytest.mark.parametrize("name", ["README.md", "zoom.gif", "explorer.html", "tiles.pdf"])
def test_a_users_file_stops_the_whole_gallery(folder, name):
    Path(name).write_text("mine")
    result = hopeful("figures -o .")
    assert (result.exit_code, contents(".")) == (2, {name: b"mine"})
    assert name in result.output


def test_a_figure_that_the_user_renamed_is_theirs_until_forced(folder):
    figures(".", 3, format="svg")[0].rename("figure-05.svg")
    assert hopeful("figures 5 --format svg -o .").exit_code == 2
    assert hopeful("figures 5 --format svg -o . --force").exit_code == 0
    assert "hopeful figures 5<" in Path("figure-05.svg").read_text("utf-8")


def test_even_force_spares_an_input(folder):
    Path("figure-08.svg").write_text("1 0 1")
    with pytest.raises(InputError, match="also the input"):
        figures(".", 8, start="file:figure-08.svg", force=True)


def test_the_first_releases_files_are_ours(folder, monkeypatch):
    text = PngInfo()
    text.add_text("Software", "hopeful")
    text.add_text("Comment", "hopeful figures 3")
    Image.new("L", (1, 1)).save("figure-03.png", pnginfo=text)
    assert figures(".", 3, format="png", dpi=50)[0].stat().st_size > 1000

    dark, zoom = Image.linear_gradient("L"), Path("zoom.gif")
    dark.save(zoom, save_all=True, append_images=[dark.rotate(90)])
    monkeypatch.setitem(marks.UNMARKED_GIFS, "zoom.gif", ((256, 256), 2, marks.likeness(zoom)))
    assert not marks.is_ours(zoom, None)
    Path("README.md").write_text("<!-- Written by `hopeful figures`. -->\n# Gallery")
    assert marks.is_ours(zoom, None)
    dark.rotate(90).save(zoom, save_all=True, append_images=[dark])
    assert not marks.is_ours(zoom, None)


@pytest.mark.parametrize(
    ("number", "asked"),
    [
        (8, {"rule": (1, 2), "steps": 6, "level": 1, "start": Start.random(9, seed=5)}),
        (6, {"rule": ["2,1,1,1", "2,2,1,3"], "at": (7, 2, 2), "palette": "#fff,#800"}),
    ],
)
def test_a_figure_carries_the_command_that_makes_it_again(folder, number, asked):
    (path,) = figures("out", number, format="png", width="9cm", font_size=7.5, dpi=90, **asked)
    with Image.open(path) as image:
        command = image.info["Comment"]
    assert hopeful(command.removeprefix("hopeful") + " --format png").exit_code == 0
    assert Path("figures", path.name).read_bytes() == path.read_bytes()


def test_a_figure_that_no_command_makes_is_still_ours(folder):
    palette = Palette(**vars(Palette.parse("light")) | {"ink": "#008000"})
    for _ in range(2):
        (path,) = figures(".", 5, palette=palette, format="png", dpi=60)
    assert b"hopeful figures 5" not in path.read_bytes()
    assert (pixels(path) == (0, 128, 0)).all(axis=2).any()


def test_labels_follow_the_command_line(folder):
    assert hopeful("figures 7 --rule 3,1 --level 1..2 --steps 4 --format pdf").exit_code == 0
    assert re.findall(r"CA(\d+,\d)", printed.words("figures/figure-07.pdf")) == ["6,2", "12,4"]
    assert "--rule 2,2,2,0 --height 5" in hopeful("figures --help").output


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("12", "unknown figure '12'"),
        ("3 --width 85", "85mm"),
        ("3 --font Nonesuch", "serif, sans"),
        ("3 --width 20mm", "larger width"),
        ("2 --width 85mm --rule 2,40,40,3", "runs into"),
        ("3 --format jpg", "png, pdf"),
        ("3 --format pdf,eps --transparent", "EPS has no transparency"),
        ("8 3 --steps 4", "figure 3 does not take steps"),
        ("3 10 --rule 3,1,1,1", "figure 10"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(folder, monkeypatch, options, message):
    monkeypatch.setattr(parallel, "cores", lambda: 1)
    result = hopeful(f"figures {options}")
    assert (result.exit_code, result.output.count("\n"), contents(".")) == (2, 1, {})
    assert message in result.output


def test_a_string_names_one_figure(folder):
    with pytest.raises(InputError, match="unknown figure '12'"):
        figures("out", "12")
