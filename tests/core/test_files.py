"""No default loses a file."""

import os
import shlex

import pytest
from click.testing import CliRunner

from hopeful import InputError, Tower, save
from hopeful.cli.main import main
from hopeful.core.files import atomic, claimed_name
from hopeful.core.shell import command_line


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "full"), InputError)],
)
def test_a_failed_write_leaves_the_old_file(folder, failure, raised):
    def write():
        with atomic("é a.txt") as scratch:
            scratch.write_text("half")
            raise failure

    (folder / "é a.txt").write_text("old")
    with pytest.raises(raised):
        write()
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


@pytest.mark.parametrize("command", ["render", "stars", "converge", "levels"])
@pytest.mark.parametrize("output", ["a.txt", "./below/../a.txt", "soft.txt", "hard.txt"])
def test_an_output_that_is_the_input_is_refused(folder, command, output):
    (folder / "a.txt").write_text("101")
    (folder / "below").mkdir()
    (folder / "soft.txt").symlink_to("a.txt")
    (folder / "hard.txt").hardlink_to("a.txt")
    result = CliRunner().invoke(main, [command, "--start", "file:a.txt", "-o", output])
    assert (result.exit_code, (folder / output).read_text()) == (2, "101")
    assert "also the input" in result.stderr


def test_runs_at_the_same_time_get_their_own_names(folder):
    (folder / "a.png").write_text("old")
    with claimed_name("a.png") as first, claimed_name("a.png") as second:
        assert (first.name, second.name) == ("a-2.png", "a-3.png")
    assert [path.name for path in folder.iterdir()] == ["a.png"]


def test_the_typed_suffix_decides_the_format(folder):
    (folder / "link.png").symlink_to("x.pdf")
    save(Tower(), "link.png", size=(20, 20))
    assert (folder / "x.pdf").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "path", ["~nosuchuser/a.png", "loop.png", "loop.png/a.png", "a" * 300 + ".png", 5]
)
def test_a_path_that_leads_nowhere_gets_a_message(folder, path):
    (folder / "loop.png").symlink_to("loop.png")
    with pytest.raises(InputError):
        save(Tower(), path, size=(20, 20))


@pytest.mark.parametrize("suffix", [".png", ".tif", ".svg", ".tex"])
def test_a_name_need_not_be_utf8(folder, suffix):
    assert save(Tower(), os.fsdecode(b"\xe9") + suffix, steps=4).stat().st_size


@pytest.mark.parametrize("word", ["a b", "it's", '"', "$HOME", "1-2^-9", "#fff,#000", "*", "é", ""])
def test_a_recorded_word_survives_the_shell(word):
    line = command_line(["render", word])
    assert shlex.split(line) == ["hopeful", "render", word]
    assert line.endswith(("'", '"'))
