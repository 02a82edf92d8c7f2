import csv
import io
import json
import shutil
import subprocess
from fractions import Fraction
from html.parser import HTMLParser

import pandas as pd
import pytest

from hopeful import InputError, LimitError, Table, Tower, convergence

AWKWARD = [
    "007",
    "1e5",
    "a|b *c* _d_ `e` [f](g)",
    "<script>alert(1)</script> & $x$",
    r"\input{x} 50% #1 ~^ a_b",
    '[x] "q" -- łę Γ≤Δ',
    "a,b\r\nc\x1b[31m",
]
NUMBERS = Table(
    ["n", "exact", "ok", "share"],
    [(-1, Fraction(3, 8), True, 0.25), (2**70, Fraction(3, 2**60), None, 1.5e-20)],
    key="things",
)


def test_people_see_powers_of_two_and_programs_see_whole_fractions():
    assert str(NUMBERS).split()[4:] == f"-1 3/8 true 0.25 {2**70} 3/2^60 - 1.5e-20".split()
    assert "3/2^60" in NUMBERS.text("md")
    assert r"$3/2^{60}$" in NUMBERS.text("tex")
    assert r"$1.5 \times 10^{-20}$" in NUMBERS.text("tex")
    assert NUMBERS.text("csv").splitlines()[1:] == [
        "-1,3/8,true,0.25",
        f"{2**70},3/{2**60},,1.5e-20",
    ]
    last = {"n": 2**70, "exact": f"3/{2**60}", "ok": None, "share": 1.5e-20}
    assert json.loads(NUMBERS.text("json"))["things"][1] == last


def test_pandas_does_not_round_a_column_with_a_gap():
    frame = pd.DataFrame(Table(["x"], [[None], [2**60 + 1]]).columns())
    assert frame.x[1] == 2**60 + 1


@pytest.mark.parametrize("text", AWKWARD)
def test_text_comes_back_from_csv_and_json(text):
    table = Table([text], [[text]])
    assert list(csv.reader(io.StringIO(table.text("csv"), newline=""))) == [[text], [text]]
    assert json.loads(table.text("json")) == {"rows": [{text: text}]}


def test_a_spreadsheet_gets_no_formula():
    table = Table(["a"], [["=1+1"], ["-A(1)"], ["-1"], [-1]])
    assert table.text("csv").split() == ["a", "'=1+1", "'-A(1)", "-1", "-1"]


def test_text_is_no_markup():
    table = Table(["text"], [[text] for text in AWKWARD], notes=["<b>"])
    tags, data = set(), []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), data.append
    parser.feed(table._repr_html_())
    assert tags == {"table", "thead", "tbody", "tr", "th", "td", "span", "pre"}
    assert all(text in "".join(data) for text in AWKWARD[:-1])
    assert str(table).splitlines()[1:-1] == [*AWKWARD[:-1], r"a,b\r\nc\x1b[31m"]
    assert r"| a\|b \*c\* \_d\_ \`e\` \[f\](g) " in table.text("md")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_prints_what_was_typed(folder):
    import pypdfium2

    Table(["a_b"], [[text] for text in [*AWKWARD, "*", "星"]]).save("words.tex")
    NUMBERS.save("numbers.tex")
    Table(["none"], []).save("empty.tex")
    body = r"\input{words}\par\input{numbers}\par\input{empty}"
    page = (
        rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{body}\end{{document}}"
    )
    subprocess.run(
        ["pdflatex", "-halt-on-error", "-jobname=article", page], check=True, capture_output=True
    )
    printed = pypdfium2.PdfDocument("article.pdf")[0].get_textpage().get_text_range()
    for text in ("007", "<script>alert(1)</script> & $x$", r"\input{x} 50% #1", "[x]", "U+661F"):
        assert text in printed


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_a_wide_and_long_table_fits_the_pages_of_an_article(folder):
    import pypdfium2

    result = convergence(Tower("1,2", "ones:0,2"), depth=3, steps=40)
    assert len(result.table()) > 50
    assert "\n% Every chain keeps" in result.save("chains.tex").read_text()
    body = r"\begin{document}\noindent\input{chains}\end{document}"
    page = rf"\documentclass{{amsart}}\usepackage{{booktabs}}{body}"
    command = ["pdflatex", "-halt-on-error", "-jobname=article", page]
    assert b"Overfull" not in subprocess.run(command, check=True, capture_output=True).stdout
    pages = pypdfium2.PdfDocument("article.pdf")
    printed = "".join(page.get_textpage().get_text_range() for page in pages)
    assert printed.count("simulation") == len(result.table())


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".json", ".tex", ".md"])
def test_the_suffix_picks_the_format(folder, suffix):
    assert NUMBERS.save(f"a{suffix}").read_text() == NUMBERS.text(suffix)
    assert "none" in Table(["none"], [], key="none").text(suffix)


def test_a_long_table_prints_its_beginning_and_streams_the_rest():
    stars = Tower("0,1", "step").stars(12)
    assert len(str(stars).splitlines()) == 1003
    assert f"and {len(stars) - 60:,} more rows" in stars._repr_html_()
    pieces = stars.table().pieces("csv")
    assert (next(pieces).count("\n"), next(pieces).count("\n")) == (1, 4096)
    with pytest.raises(LimitError, match="CSV or JSON"):
        stars.table().text("md")


@pytest.mark.parametrize("level", [1, 2, 70])
def test_the_quick_csv_of_stars_is_that_of_their_rows(level):
    table = Tower("1,2", "ones:-9,-7,-3").stars(level, steps=12).table()
    assert len(table) > 0
    assert table.text("csv") == Table(table.names, table).text("csv")


def test_triangles_are_a_table():
    triangles = Tower().triangles(None, x=(1, 2), y=(1, 3), min_size="1/4")
    assert triangles.columns()["legs"] == [1, Fraction(1, 2), Fraction(1, 4)]


def test_a_table_does_not_replace_its_start(folder):
    (folder / "a.csv").write_text("1,0,1")
    with pytest.raises(InputError, match="also the input"):
        Tower("1,1", "file:a.csv").stars(1).save("a.csv")


@pytest.mark.parametrize(
    ("names", "rows"),
    [("ab", []), (["a", "a"], []), (["a"], [[1, 2]]), (["a"], [[[]]]), (["a"], 3)],
)
def test_a_misshapen_table_is_refused(names, rows):
    with pytest.raises(InputError):
        Table(names, rows)
