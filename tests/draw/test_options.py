"""Options on their way from Python or the command line to the command that a file records."""

import inspect
import re
import shlex
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
import tifffile
from click.testing import CliRunner
from PIL import Image

from hopeful import InputError, Palette, Start, Tower, evolve, plot, save
from hopeful.cli.main import main
from hopeful.draw.options import Options
from pictures import darkness


def hopeful(line):
    return CliRunner().invoke(main, shlex.split(line)[1:], catch_exceptions=False)


def recorded(path):
    if path.suffix == ".png":
        with Image.open(path) as image:
            return image.info.get("Comment")
    if path.suffix == ".tif":
        with tifffile.TiffFile(path) as file:
            return file.pages[0].description
    if path.suffix == ".pdf":
        return pypdfium2.PdfDocument(path.read_bytes()).get_metadata_value("Subject")
    return path.read_text("utf-8").splitlines()[0].removeprefix("% ")


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ("", "é a.png"),
        ("--rule 3,1,2,1 --start random:40:0.3 --seed 7 --level 2 --x -3/8:20.5", "a.png"),
        ('--level limit --color birth --palette dark --axes --title "it\'s $5" --steps 8', "a.png"),
        ("--start file:start.txt --level 2 --overlay 1 --stars --size 301x200", "a.tif"),
        ("--rule 2,1,1,1 --scale-blocking --level 2 --palette '#fff,#800' --transparent", "a.png"),
        ("--steps 8 --width 8.5cm --dpi 200 --mark 3,4 --mark 9,1,5/2", "a.png"),
        ("--steps 8 --width 3in --font-size 7.5 --font sans --title '$x$' --math --axes", "a.pdf"),
        ("--rule 1,1 --rule 0,1 --level 0,limit --steps 6", "a.tex"),
        ("--rule 1,1 --rule 2,0,1,1 --scale-blocking --level 0..1 --steps 6", "a.pdf"),
    ],
)
def test_a_picture_carries_the_command_that_makes_it_again(folder, options, name):
    (folder / "start.txt").write_text("1,1,0,1")
    assert hopeful(f"hopeful render {options} -o '{name}'").exit_code == 0
    first, command = (folder / name).read_bytes(), recorded(folder / name)
    for path in folder.iterdir():
        path.unlink()
    assert hopeful(command).exit_code == 0
    assert (folder / name).read_bytes() == first


def test_a_command_of_the_first_release_draws_the_same_cells(folder):
    hopeful(
        "hopeful render --rule 2,0,0,0 --start ones:0 --level 0 --x 0:4 --y 0:4 --palette mono "
        "--size 4x4 -o a.png"
    )
    assert darkness("a.png").tolist() == [[1, 0, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0], [1, 1, 1, 1]]


def test_the_seed_chooses_the_start(folder):
    for seed in (0, 7):
        hopeful(f"hopeful render --start random:64 --seed {seed} --x 0:64 --steps 1 -o {seed}.npy")
    assert not np.array_equal(np.load("0.npy"), np.load("7.npy"))
    assert np.array_equal(
        np.load("7.npy"), evolve("1,1", Start.parse("random:64", 7), "0:64", "0:1")
    )


def test_no_command_is_recorded_that_would_draw_something_else(folder):
    diagram = evolve("1,1", "single", steps=8)
    assert "--start" in recorded(save(diagram, "a.png"))
    diagram.cells[3, 0] ^= 1
    assert recorded(save(diagram, "a.png")) is None
    own = replace(Palette.parse("light"), ink="#008000")
    assert recorded(save(Tower(), "a.png", palette=own)) is None
    assert recorded(save([Tower(), Tower("1,1", "step")], "a.tex", steps=4)) == ""


def test_a_long_start_is_recorded_by_its_file_or_not_at_all(folder):
    bits = np.random.default_rng(1).integers(0, 2, 100_000)
    (folder / "long.txt").write_text("".join(map(str, bits)))
    command = recorded(save(Tower("1,1", "file:long.txt"), "a.png", x=(0, 40)))
    assert re.search(r"--start \S*file:\S*long.txt", command)
    assert recorded(save(Tower("1,1", bits), "a.png", x=(0, 40))) is None


def test_tuples_and_arrays_mean_what_their_text_does(folder):
    save(Tower(), "a.png", palette=("#fff", "#800"), x=np.array([0, 7.5]), size=np.array([30, 20]))
    assert "--x 0:15/2 --y 0:32 --size 30x20" in recorded(folder / "a.png")
    assert '--palette "#ffffff,#880000"' in recorded(folder / "a.png")


@pytest.mark.parametrize("function", [save, plot])
def test_keywords_keep_the_order_of_the_table(function):
    shared = [name for name in inspect.signature(function).parameters if name in Options.declared()]
    assert shared == [name for name in Options.declared() if name in shared]
    assert all(f"\n{name} : " in function.__doc__ for name in shared)


def test_every_option_reaches_the_command_line():
    text = hopeful("hopeful render --help").stdout
    assert all(f"--{name.replace('_', '-')}" in text for name in Options.declared())


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"size": 512}, "size must be a pair"),
        ({"color": "birth"}, "no keyword color: use colour"),
        ({"level": "deep"}, 'level must be a whole number or "limit"'),
        ({"level": 1.5}, "level must be"),
        ({"level": "3..1"}, "A ≤ B"),
        ({"level": []}, "level is empty"),
        ({"x": 5}, "x must be a pair"),
        ({"steps": 2.5}, "steps must be a whole number"),
        ({"stars": "no"}, "stars must be True or False"),
        ({"title": 5}, "title must be text"),
        ({"title": None}, "title must be text"),
        ({"palette": ("white", "black")}, "unknown palette"),
        ({"palette": "#fff,#ffffff"}, "two colours"),
        ({"mark": (1, 2)}, "mark must be a list"),
        ({"mark": [(1, 2, 0)]}, "positive height"),
        ({"width": 85}, "with its unit"),
        ({"width": "0mm"}, "with its unit"),
        ({"dpi": float("nan")}, "dpi must be a number"),
        ({"font_size": 0}, "font size"),
        ({"width": "1in", "dpi": 100, "size": "300x200"}, "only two of"),
        ({"title": r"$\frac{1}$", "math": True}, "not valid mathtext"),
        ({"title": "$5", "math": True}, "no partner"),
        ({"overlay": 0}, "below the one drawn"),
    ],
)
def test_a_wrong_argument_is_named(folder, keywords, message):
    with pytest.raises(InputError, match=message) as raised:
        save(Tower(), "a.png", **keywords)
    assert "\n" not in str(raised.value)
    assert not list(folder.iterdir())


@pytest.mark.parametrize("keywords", [{"stars": True}, {"width": "1in"}, {"level": "1..2"}])
def test_files_of_numbers_refuse_what_they_cannot_hold(folder, keywords):
    with pytest.raises(InputError, match="NPY and TXT hold"):
        save(Tower(), "a.npy", **{"level": 1} | keywords)
