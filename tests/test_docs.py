import doctest
import re
import runpy
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import hopeful
from hopeful.cli.main import main
from hopeful.core import limits

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_resolve(folder, page):
    text = page.read_text(encoding="utf-8")
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0
    for block in re.findall(r"```sh\n(.*?)```", text, re.DOTALL):
        for line in block.splitlines():
            assert CliRunner().invoke(main, shlex.split(line)[1:]).exit_code == 0, line
    for link in re.findall(r"]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists(), link


@pytest.mark.parametrize(
    ("script", "made"),
    [
        ("reproduce_figures", "my-figures/figure-07-variant.png"),
        ("rescale_gif", "rescale-talk.gif"),
    ],
)
def test_example_scripts(folder, script, made):
    runpy.run_path(str(ROOT / "scripts" / f"{script}.py"))
    assert (folder / made).stat().st_size > 10_000


def test_the_star_convergence_script(capsys):
    runpy.run_path(str(ROOT / "scripts" / "star_convergence.py"))
    assert "level  1: cell (3, 5), 1.802776 away" in capsys.readouterr().out


def test_the_table_of_limits_is_current():
    listed = re.findall(
        r"\| ([^|]+) \| ([\d,]+) \|\n", (ROOT / "docs/limits.md").read_text("utf-8")
    )
    actual = [value for value in vars(limits).values() if isinstance(value, limits.Limit)]
    assert listed == [(limit.what, f"{limit.most:,}") for limit in actual]


def test_every_public_name_is_in_the_reference():
    names = {name for name in hopeful.__all__ if callable(getattr(hopeful, name))}
    for module in ("animate", "life"):
        own = getattr(hopeful, module)
        names |= {f"{module}.{name}" for name in own.__all__ if callable(getattr(own, name))}
    listed = re.findall(r"^- `(.*)`$", (ROOT / "docs/api.md").read_text("utf-8"), re.MULTILINE)
    assert sorted(listed) == sorted(names)


def test_the_version_is_the_same_everywhere():
    assert f"version: {hopeful.__version__}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
    assert f"# Changelog\n\n## {hopeful.__version__}\n" in (ROOT / "CHANGELOG.md").read_text(
        "utf-8"
    )
