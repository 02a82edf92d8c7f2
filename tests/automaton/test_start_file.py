import contextlib
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopeful import InputError, Start, evolve, save

SAVED_FORMS_OF_101 = {
    "digits": "101",
    "digits after a name": "start: 101",
    "spaces": " 1  0  1 ",
    "a quoted cell": '"1,0,1"',
    "quotes and tabs": '"1"\t"0"\t"1"',
    "empty rows": ";;;;\n1;0;1;\n;;;;",
    "a label": "bits,1,0,1",
    "labels": "a,1\nb,0\nc,1",
    "dates": "day;bit\n2024-01-01;1\n2024-01-02;0\n2024-01-03;1",
    "a named label": "t,x0,x1,x2\n0,1,0,1",
    "remarks": "bit,note\n1,checked\n0,\n1,not so sure",
    "empty cells above a header": 'Export\n""\nbit\n1\n0\n1',
    "a fence": "```\n1,0,1\n```",
    "a numbered row": "#,a,b,c\n1,1,0,1",
    "pandas, saved twice": ",Unnamed: 0,left,mid,right\n0,0,1,0,1",
    "pandas, a reset index": ",index,0\n0,0,1\n1,1,0\n2,2,1",
    "pandas, with spaces": " left mid right\n0 1 0 1",
    "pandas, Markdown with a named index": "| x | b |\n|--:|--:|\n| 0 | 1 |\n| 1 | 0 |\n| 2 | 1 |",
    "pandas, an index and places": ",x,bit\n0,0,1\n1,1,0\n2,2,1",
    "R, row names and places": '"","x","bit"\n"1",-1,1\n"2",0,0\n"3",1,1',
    "padded cells": "x , bit\n0 , 1 \n1 , 0 \n2 , 1 ",
    "MATLAB's console": "x =\n\n     1     0     1",
    "decimal commas, padded": "bit;\n1,00;\n0,00;\n1,00;",
    "numbers in a title": "Level 1, row 0\n1,0,1",
    "pandas, with bars": "|left|mid|right\n0|1|0|1",
    "names": "a,b,c\n1,0,1",
    "two words above": "My start\n1 0 1",
    "three words above": "Name of run\n1 0 1",
    "comments": "# saved\n1 # first\n# then\n0\n1",
    "double spacing": "1\n\n0\n\n1\n\n",
    "Markdown": "| a | b | c |\n|---|---|---|\n| 1 | 0 | 1 |",
    "a column B": ",bit\n,1\n,0\n,1",
    "a table at B1": ",a,b,c\n,1,0,1",
    "truth values": "TRUE\nfalse\nTrue",
    "decimal commas, a column": "1,00\n0,00\n1,00",
    "decimal commas, quoted": '"1,0"\n"0,0"\n"1,0"',
    "decimal commas, a row": "sep=;\n1,00;0,00;1,00",
    "decimal commas and spaces": "1,00E+00 0,00E+00 1,00E+00",
    "R write.csv": '"","V1","V2","V3"\n"1",1,0,1',
    "R write.csv2": '"";"V1";"V2";"V3"\n"1";1;0;1',
    "R write.csv of a vector": '"","x"\n"1",1\n"2",0\n"3",1',
    "R write.table": '"V1" "V2" "V3"\n"1" 1 0 1',
    "R write.table of a vector": '"x"\n"1" 1\n"2" 0\n"3" 1',
    "R write.table, unquoted": "V1 V2 V3\n1 1 0 1",
    "R write.table, no names": '"1" 1 0 1',
    "R console": "> x\n[1] 1 0 1",
    "R console, wrapped": " [1]  TRUE FALSE\n [3]  TRUE",
    "R factor": "[1] 1 0 1\nLevels: 0 1",
    "R data frame": "  left mid right\n1    1   0     1",
    "R matrix, a row": "     [,1] [,2] [,3]\n[1,]    1    0    1",
    "R matrix, a column": "     [,1]\n[1,]    1\n[2,]    0\n[3,]    1",
    "R dput": "x <- c(1L, 0L,\n1L)",
    "Mathematica": "{1,0,1}",
    "Mathematica's output": "Out[1]= {1., 0., 1.}",
    "Mathematica's column": "(* Created with the Wolfram Language *)\n{{1}, {0},\n {1}}",
    "MATLAB": "x = [1; 0; 1];",
}
PANDAS_WRITERS = {
    "csv": lambda data: data.to_csv(),
    "tabs": lambda data: data.to_csv(sep="\t"),
    "European": lambda data: data.astype(float).to_csv(sep=";", decimal=","),
    "all quoted": lambda data: data.to_csv(quoting=1),
    "named index": lambda data: data.to_csv(index_label="id"),
    "no corner": lambda data: data.to_csv(index_label=False),
    "booleans": lambda data: data.astype(bool).to_csv(),
    "printed": lambda data: data.to_string(),
    "Markdown": lambda data: data.to_markdown(),
}
rows_of_bits = st.lists(st.integers(0, 1), min_size=3, max_size=40)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("starts") / "a b.csv"

    def bits(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Start.parse(f"file:{path}").bits.tolist()

    return bits


@pytest.mark.parametrize("form", SAVED_FORMS_OF_101)
def test_files_as_programs_save_them(read, form):
    text = SAVED_FORMS_OF_101[form]
    assert read(text) == [1, 0, 1]
    assert read("\ufeff" + text.replace("\n", "\r\n") + "\r\n\r\n") == [1, 0, 1]
    for title in ("Café start, 2 of 3", "Run 1", "2024-01-31", 'A "start" (draft)\n====='):
        assert read(f"\n{title}\n\n{text}\n".encode("cp1252")) == [1, 0, 1], title


@given(rows_of_bits, st.sampled_from(list(PANDAS_WRITERS)))
def test_what_pandas_writes(read, bits, writer):
    named = pd.DataFrame([bits], columns=[f"c{k}" for k in range(len(bits))])
    for data in (pd.DataFrame([bits]), named, pd.Series(bits), pd.Series(bits, name="bit")):
        assert read(PANDAS_WRITERS[writer](data)) == bits


@given(rows_of_bits)
def test_what_pandas_writes_without_an_index_or_prints(read, bits):
    assert read(pd.DataFrame([bits]).to_csv(index=False)) == bits
    assert read(pd.Series(bits, name="bit").to_csv(index=False)) == bits
    assert read(pd.Series(bits).to_csv(header=False)) == bits
    assert read(str(pd.Series(bits, name="bit"))) == read(str(pd.DataFrame(bits))) == bits


@given(rows_of_bits, st.sampled_from([int, float, bool, np.uint8]))
def test_what_numpy_and_python_print(read, bits, dtype):
    row = np.array(bits, dtype)
    for array in (row, row[np.newaxis], row[:, np.newaxis]):
        assert read(str(array)) == read(repr(array)) == read(json.dumps(array.tolist())) == bits
    assert read(str(list(row))) == read(str(tuple(bits))) == bits


@pytest.mark.parametrize("shape", [(4,), (1, 4), (4, 1)])
def test_what_numpy_saves(tmp_path, shape):
    bits = np.reshape([1.0, 0, 1, 1], shape)
    np.savetxt(tmp_path / "a.txt", bits, header="bits", footer="end")
    np.savetxt(tmp_path / "a.csv.gz", bits, delimiter=",")
    np.save(tmp_path / "a.npy", bits)
    assert {Start.from_file(path) for path in tmp_path.iterdir()} == {Start.parse("bits:1011")}


def test_r_writes_five_to_a_line(read):
    assert read("1 0 1 1 0\n0 1") == [1, 0, 1, 1, 0, 0, 1]


def test_a_column_named_0_is_the_same_bytes_as_a_longer_start(read):
    assert read(pd.Series([1, 0, 1]).to_csv(index=False)) == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1,0\n0,1\n", "one row or one column"),
        ("a,b\n0,1\n1,0\n", "one row or one column"),
        ("0,0\n1,0", "one row or one column"),
        ("0,1\n5,1\n9,1", "one row or one column"),
        (",a,b\n0,1,0\n1,0,1\n2,1,1", "one row or one column"),
        ("1 0 1 1 0\n0 1 1 1 1", "one row or one column"),
        ("[[1, 0], [0, 1]]", "2 lists"),
        ("[[1, 0, 1]", "cut short"),
        ("1,,0", "entry 2 is empty"),
        (",,1,0", "entry 1 is empty"),
        ("a,b,c\n1,0,", "entry 3 is empty"),
        (",bit\n0,1\n1,\n2,1", "line 3 is empty"),
        ("1\n\n1", "line 2 is blank"),
        ("bit;\n1;\n0;\n;\n1;", "line 4 is blank"),
        ('1\n""\n1\n', "line 2 is empty"),
        ('""\n1\n1\n', "line 1 is empty"),
        ("about 1,0,1", "'about 1'"),
        ("bit\nabout 1\n0\n1", "'about 1'"),
        (",bit\n0,yes\n1,no", "'yes'"),
        ("c,b,a,\n1,0,1,0", "column 4 alone has no name"),
        ("[null, 0, 1]", "missing value"),
        ("Start,one\n1,0,1", "one name fewer"),
        ("1,0,1\nSaved today", "line 2 is 'Saved today'"),
        ("1 0 2", "entry 3 is '2'"),
        ("1\n0\nl\n", "'l'"),
        ("l\n0\n1\n", "'l'"),
        ("NaN,0,1", "entry 1 is 'NaN', which is a missing value"),
        ("NaN\n0\n1\n", "missing value"),
        ("1\n#N/A\n1\n", "missing value"),
        ("[1]  1 NA  1", "missing value"),
        ("[1] 1 0\n[4] 1", r"\[3\]"),
        ("1011\n01", "differ in length"),
        (str(np.ones(2000, int)), "leaves bits out"),
        (repr(np.ones((2000, 1))), "leaves bits out"),
        (str(pd.Series([1] * 99)), "leaves bits out"),
        ("title\n", "no bits"),
        ("", "no bits"),
        ("1,0".encode("utf-16"), "UTF-16"),
        (",bit\na,\nb,0\nc,1", "line 2 is empty"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_unclear_files_name_the_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.filterwarnings("ignore:.*is a diagram")
@given(st.text('01,;. \t\n"#ex-[]|', max_size=20))
def test_any_file_parses_or_is_refused(read, text):
    with contextlib.suppress(InputError):
        assert sum(read(text)) <= text.count("1")


@pytest.mark.parametrize("suffix", [".txt", ".npy"])
def test_a_saved_diagram_goes_on_from_its_latest_row(tmp_path, suffix):
    path = save(evolve("1,2", "ones:1,4..8", x=range(30), y=range(5)), tmp_path / f"a{suffix}")
    with pytest.warns(UserWarning, match="diagram of 5 rows: starting from its latest row"):
        later = evolve("1,2", path, x=range(30), y=range(4))
    assert np.array_equal(later, evolve("1,2", "ones:1,4..8", x=range(30), y=range(4, 8)))


def test_the_command_line_says_that_it_took_the_latest_row(folder):
    (folder / "a.txt").write_text("0110\n0100\n")
    options = ["render", "--start", "file:a.txt", "--x", "0:4", "--steps", "1", "-o", "b.txt"]
    done = subprocess.run([sys.executable, "-m", "hopeful", *options], capture_output=True)
    assert b"hopeful: a.txt is a diagram of 2 rows" in done.stderr
    assert Start.from_file(folder / "b.txt") == Start.parse("bits:0110")


def test_pixels_are_not_taken_for_cells(tmp_path):
    path = save(evolve("1,1", "single", x=range(4), y=range(4)), tmp_path / "a.npy", size=(8, 8))
    with pytest.raises(InputError, match="shares"):
        Start.from_file(path)


def test_a_long_column(read):
    bits = np.random.default_rng(0).integers(2, size=300).tolist()
    lines = ["A title", "", "bit", *map(str, bits)]
    assert read("\n".join(lines)) == bits
    for place in (50, 99, 100, 200):
        with pytest.raises(InputError, match=f"line {place + 1} is blank"):
            read("\n".join([*lines[:place], "", *lines[place:]]))


def test_a_series_of_objects_is_read_by_its_values():
    assert Start.from_bits(pd.Series([1, 0, True], dtype=object)) == Start.parse("bits:101")
    with pytest.raises(InputError, match="0 or 1"):
        Start.from_bits(pd.Series([1, None, 1], dtype=object))
