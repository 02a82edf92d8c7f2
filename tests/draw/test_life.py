import shlex
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

import oracles
from hopeful import Film, InputError, life, save_life
from hopeful.cli.main import main
from pictures import film, pixels, played, showing

RED = "#d7191c"


@pytest.mark.parametrize(
    ("palette", "dead", "live"), [(None, "#ffffff", RED), ("#123,#fe0", "#112233", "#ffee00")]
)
def test_each_frame_is_a_generation(folder, palette, dead, live):
    path = save_life(life.run("D", 4), "a.gif", size=(110, 110), caption=False, palette=palette)
    cells = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
    assert isinstance(path, Film)
    for frame in played(path, fps=3):
        centres = frame[::-1][15:100:20, 15:100:20]
        assert {(x, y) for y, x in np.argwhere(showing(centres, live))} == cells
        assert showing(centres, dead).sum() == 25 - len(cells)
        cells = oracles.life_step(cells, board=(5, 5))


def test_a_pixel_of_many_cells_shows_their_share(folder):
    grid = np.zeros((400, 400), np.uint8)
    grid[:200:2, ::2] = grid[300, 300] = 1
    run = life.run(life.Pattern.from_array(grid), 0, board="400x400")
    image = pixels(save_life(run, "a.png", size=(53, 53), caption=False, palette="mono"))[..., 0]
    assert abs(np.median(image[30:50, 5:50]) - 0.75 * 255) < 8
    assert np.count_nonzero(image[5:22, 5:48] < 240) == 1


def test_the_margin_round_a_view_is_tinted(folder):
    for view, is_blank in (None, True), ("2x2", False):
        image = pixels(save_life(life.run("glider", 0), "a.png", view=view))
        assert showing(image[0], "#ffffff").all() == is_blank


def test_captions_count_on_from_the_file(folder):
    Path("late.rle").write_text("#CXRLE Gen=100\nx = 2, y = 2\n2o$2o!")
    Path("early.rle").write_text("x = 2, y = 2\n2o$2o!")
    late = pixels(save_life(life.run("late.rle", 0), "a.png"))
    early = film(save_life(life.run("early.rle", 100), "a.gif", every=100, size=late.shape[1::-1]))
    again = film(save_life(life.run("late.rle", 1), "a.gif", size=late.shape[1::-1]))
    assert np.array_equal(again[0][0], early[0][1])
    assert not np.array_equal(again[0][0], early[0][0])


def test_once_transparent_and_numbered(folder):
    run, look = life.run("B", 3), {"size": "80x80", "transparent": True}
    path = save_life(run, "a.webp", once=True, **look)
    assert film(path)[2] == 1
    files = save_life(run, "frames/%d.png", **look).files
    frames = np.array([np.asarray(Image.open(file))[::-1] for file in files])
    assert np.array_equal(frames, played(path, fps=3, mode="RGBA"))
    assert (frames[showing(frames[..., :3], RED), 3] == 255).all()
    assert (frames[..., 3] == 0).mean() > 0.5


def test_a_strip_for_print_has_its_width_and_its_type(folder):
    def tallest_letter(**page):
        path = save_life(life.run("A", 0), "a.png", width="2in", dpi=300, **page)
        lettered = (pixels(path)[::-1] < 100).all(axis=2).any(axis=1)
        return np.ptp(np.flatnonzero(lettered))

    assert tallest_letter(font_size=8) == pytest.approx(8 * 300 / 72, rel=0.15)
    assert tallest_letter(font_size=4) == pytest.approx(4 * 300 / 72, rel=0.15)
    sans = save_life(life.run("D", 4), "a.png", width="85mm", dpi=200, font_size=6)
    serif = save_life(life.run("D", 4), "b.png", width="85mm", dpi=200, font_size=6, font="serif")
    with Image.open(serif) as image:
        assert (image.width, round(image.info["dpi"][0])) == (669, 200)
    assert not np.array_equal(pixels(sans), pixels(serif))


@pytest.mark.parametrize(
    "line",
    [
        "soup --seed 3 --board torus:20x12 --rule B36/S23 -n 6 --every 2 --palette dark -o a.gif",
        "./glider --view 9x9 --no-caption --width 4cm --dpi 100 -o a.png",
        "D --board plane --once --size 90x90 -o a.apng",
    ],
)
def test_the_recorded_command_makes_the_same_file(folder, line):
    Path("glider").write_text("3o!")
    assert CliRunner().invoke(main, ["life", *line.split()]).exit_code == 0
    path = Path(line.split()[-1])
    first = path.rename(path.with_stem("first"))
    with Image.open(first) as image:
        command = image.info.get("Comment") or image.info["comment"].decode()
    assert CliRunner().invoke(main, shlex.split(command)[1:]).exit_code == 0
    assert path.read_bytes() == first.read_bytes()


def test_a_pattern_from_python_records_no_command(folder):
    with Image.open(save_life(life.run(life.Pattern.of([(0, 0)])), "a.png")) as image:
        assert "Comment" not in image.info


@pytest.mark.parametrize("name", ["p.rle", "p.gif"])
def test_the_pattern_file_is_never_replaced(folder, name):
    Path(name).write_text("3o!")
    result = CliRunner().invoke(main, ["life", name, "-o", f"./{name}"])
    assert (result.exit_code, Path(name).read_text()) == (2, "3o!")
    assert "also the input" in result.output


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.cells", {}, r"write \.rle"),
        ("a.rle", {"transparent": True}, "does not take transparent"),
        ("a.gif", {"width": "85mm"}, "does not take width"),
        ("a.png", {"width": "2cm", "font_size": 20}, "do not fit"),
        ("a.png", {"font": "No Such"}, "no font"),
        ("a.gif", {"view": 5}, "pair"),
    ],
)
def test_refusals_leave_no_file(folder, name, options, message):
    with pytest.raises(InputError, match=message):
        save_life(life.run("A"), name, **options)
    assert not list(folder.iterdir())


def test_plaintext_reads_back(folder):
    run = life.run("acorn", 30)
    assert life.run(save_life(run, "a.cells"), 20).population == life.run("acorn", 50).population


@pytest.mark.parametrize("name", ["~/a.rle", "~/a.png", "~/a.gif"])
def test_the_path_that_comes_back_is_the_file(folder, monkeypatch, name):
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    assert save_life(life.run("glider", 1), name).is_file()


def test_an_array_is_refused_with_the_remedy():
    with pytest.raises(InputError, match="from_array"):
        life.run(np.eye(3))
