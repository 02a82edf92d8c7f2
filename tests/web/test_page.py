"""Writing and opening the page. None of this needs a browser."""

import os
import subprocess
import sys
import tempfile
import webbrowser
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import numpy as np
import pytest
from click.testing import CliRunner

from hopeful import InputError, LimitError, Tower, explore
from hopeful.cli.main import main


@pytest.fixture
def opened(folder, monkeypatch):
    """The files that a browser is asked to open."""
    files = []

    def note(url):
        files.append(Path(url2pathname(urlsplit(url).path)))
        return True

    monkeypatch.setattr(webbrowser, "open", note)
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return files


def test_the_page_is_small_marked_and_the_same_in_every_process(opened):
    page = explore(Tower(), "first.html").path.read_bytes()
    assert len(page) < 300_000
    assert b'<meta name="generator" content="hopeful">' in page[:1000]
    command = sys.executable, "-m", "hopeful", "explore", "-o", "second.html"
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert Path("second.html").read_bytes() == page
    assert not opened


def test_without_a_path_it_opens_in_a_browser(opened):
    result = CliRunner().invoke(main, ["explore", "--rule", "2,1,1,1", "--palette", "gold"])
    assert result.stdout == f"{opened[0]}\n"
    assert "level=0&colour=plain&overlay=none&stars=0&palette=gold" in opened[0].read_text("utf-8")


def test_without_a_browser_it_says_where_the_page_is(opened, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda url: False)
    with pytest.warns(UserWarning, match=r"open .*explorer\.html"):
        assert explore(Tower()).path.exists()


def test_in_a_notebook_nothing_is_written_or_opened(opened, folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "ipykernel", sys)
    assert explore(Tower(), level=None, stars=True).path is None
    assert not opened
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("rule", "options", "error", "message"),
    [
        ("1,1", {"steps": 10**6}, LimitError, "use fewer steps"),
        ("1,1", {"x": (0, 10**30)}, LimitError, "narrower x"),
        ("2,1,1,1", {"level": 9}, LimitError, "lower level"),
        ("1,1", {"x": "0:2^-4000", "y": "0:2^-4000"}, LimitError, "wider window"),
        ("2,1,1,1", {"level": None}, InputError, "no known limit"),
        ("1,1", {"level": "0..2"}, InputError, "one level"),
        ("1,1", {"palette": np.zeros(2)}, InputError, "unknown palette"),
        ("1,1", {"color": "birth"}, InputError, "use colour"),
        ("1,1", {"path": "page.png"}, InputError, r"\.html"),
    ],
)
def test_refusals_name_the_remedy(folder, rule, options, error, message):
    with pytest.raises(error, match=message):
        explore(Tower(rule), **{"path": "page.html"} | options)
    assert not list(folder.iterdir())


def test_the_start_file_is_never_replaced(folder):
    Path("start.html").write_text("101")
    with pytest.raises(InputError, match="also the input"):
        explore(Tower("1,1", "file:start.html"), "start.html")
