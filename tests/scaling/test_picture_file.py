import imageio.v3 as iio
import numpy as np
import pytest

import oracles
from hopeful import Diagram, InputError, Tower, locate, save
from hopeful.draw.palettes import PALETTES

RULE, START, X, Y = (2, 1, 2, 0), "ones:-4,0,1,2,3,4,5,9", range(-5, 31), range(20)
TOWER = Tower("1,2", START)
WINDOW = {"x": (-5, 31), "y": (0, 20)}


def true_diagram(x=X, y=Y, level=0, rule=RULE, start=START):
    return Diagram(oracles.diagram(rule, start, x, y, level).astype(np.uint8), x, y)


def painted(path, cells, colours=((255, 255, 255), (0, 0, 0)), side=3):
    pixels = np.array(colours, np.uint8)[cells[::-1].repeat(side, 0).repeat(side, 1)]
    iio.imwrite(path, pixels, plugin="pillow")
    return path


@pytest.mark.parametrize(
    "options",
    [
        *({"palette": name} for name in [*PALETTES, "#123,#fed", "#eeeeee,#ffffff"]),
        {"transparent": True},
        {"transparent": True, "palette": "dark", "size": (72, 99)},
        {"size": (36, 20)},
        {"size": (108, 201)},
        {"size": (333, 60)},
    ],
    ids=str,
)
@pytest.mark.parametrize("name", ["a.png", "a.tif"])
def test_our_own_pictures_keep_their_coordinates(tmp_path, options, name):
    path = save(TOWER, tmp_path / name, **WINDOW, **{"size": (180, 100), **options})
    assert locate(path) == locate(str(path)) == locate(true_diagram())
    assert len(locate(path).whole) > 9


def test_the_stars_of_a_level_far_from_row_0(tmp_path):
    path = save(TOWER, tmp_path / "a.png", level=2, x=(-2, 15), y=(3, 12))
    x, y = range(-7, 59), range(13, 47)
    assert (
        [(t.x, t.y) for t in locate(path).stars] == oracles.lone_zeros(RULE, START, 2, x, y) != []
    )


@pytest.mark.parametrize("side", [1, 2, 7])
@pytest.mark.parametrize(
    "colours",
    [(255, 0), (0, 255), ((9, 80, 9), (200, 0, 0)), ((7, 7, 7, 0), (255, 255, 255, 255))],
    ids=str,
)
def test_anyones_picture_in_two_colours(tmp_path, colours, side):
    latest = true_diagram().cells[-1].tolist()
    for top_left in (0, 1):
        cells = true_diagram().cells[:, latest.index(top_left) :]
        assert locate(painted(tmp_path / "a.png", cells, colours, side)) == locate(cells)


@pytest.mark.parametrize("name", ["a.gif", "a.bmp"])
def test_other_rules_and_formats(tmp_path, name):
    cells = true_diagram(rule=(3, 1, 1, 1)).cells
    assert locate(painted(tmp_path / name, cells, ((0, 0, 0), (0, 99, 0)))) == locate(cells)


def test_the_colour_of_zeros_may_have_to_be_given(tmp_path):
    cells = np.array([[1, 0, 1], [0, 1, 0], [1, 0, 1]], np.uint8)
    path = painted(tmp_path / "a.png", cells)
    with pytest.raises(InputError, match="which colour"):
        locate(path)
    assert locate(path, zeros="#fff") == locate(cells) != locate(path, zeros="#000000")
    with pytest.raises(InputError, match="neither"):
        locate(path, zeros="#f00")


def test_a_cropped_picture_is_not_placed_by_its_old_command(tmp_path):
    from PIL import Image, PngImagePlugin

    image = Image.open(save(TOWER, tmp_path / "a.png", **WINDOW, size=(72, 40)))
    (text := PngImagePlugin.PngInfo()).add_text("Comment", image.info["Comment"])
    image.crop((8, 0, 72, 40)).save(tmp_path / "b.png", pnginfo=text)
    assert locate(tmp_path / "b.png") == locate(true_diagram().cells[:, 4:])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": (90, 50)}, "--size 36x20"),
        ({"size": (18, 10)}, "--size 36x20"),
        ({"level": "limit"}, "one level"),
        ({"x": (-0.5, 31)}, "cuts through cells"),
        ({"colour": "birth"}, "--colour"),
        ({"level": 1, "stars": True}, "--stars"),
        ({"title": "A title"}, "--title"),
    ],
)
def test_our_other_pictures_are_refused(tmp_path, options, message):
    path = save(TOWER, tmp_path / "a.png", **{**WINDOW, "size": (144, 80), **options})
    with pytest.raises(InputError, match=message):
        locate(path)


def test_other_files_are_refused(folder):
    cells = true_diagram().cells
    stretched = cells[np.arange(30) * 2 // 3][:, np.arange(54) * 2 // 3]
    iio.imwrite("film.gif", np.stack([cells, 1 - cells]) * 255, is_batch=True)
    (folder / "text.png").write_text("no picture")
    (folder / "cut.png").write_bytes(painted(folder / "a.png", cells).read_bytes()[:90])
    for path, message in [
        (painted("a.jpg", cells), "more than two colours"),
        (painted("stretched.png", stretched, side=1), "not equal squares"),
        ("film.gif", "2 frames"),
        ("text.png", "not a whole picture"),
        ("cut.png", "not a whole picture"),
        ("none.png", "cannot read none.png"),
    ]:
        with pytest.raises(InputError, match=message):
            locate(path)


@pytest.mark.parametrize("wrong", [None, 5, [1, 0], [[0, 2]], [[0], [0, 1]], TOWER])
def test_wrong_arguments_are_named(wrong):
    with pytest.raises(InputError, match="diagram must be"):
        locate(wrong)


def test_sixteen_bit_greys_are_told_apart(tmp_path):
    cells = true_diagram().cells
    iio.imwrite(tmp_path / "a.png", np.array([50000, 1000], np.uint16)[cells[::-1]])
    assert locate(tmp_path / "a.png") == locate(cells)


def test_a_picture_whose_time_runs_downward_is_refused(tmp_path):
    with pytest.raises(InputError, match="time runs downward"):
        locate(painted(tmp_path / "a.png", true_diagram().cells[::-1]))
