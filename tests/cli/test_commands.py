import csv
import io
import json
import resource
import shlex
import signal
import subprocess
import sys
import time
from fractions import Fraction

import pytest
from click.testing import CliRunner

from hopeful import Tower
from hopeful.cli.main import main

HOPEFUL = [sys.executable, "-m", "hopeful"]


def hopeful(line, **more):
    return CliRunner().invoke(main, shlex.split(line), catch_exceptions=False, **more)


def commands(group=main, words=()):
    yield words
    for name, command in getattr(group, "commands", {}).items():
        yield from commands(command, (*words, name))


@pytest.mark.parametrize("words", [" ".join(words) for words in commands()])
def test_every_help_has_examples_that_run(folder, words):
    lines = [line.strip() for line in hopeful(f"{words} --help").stdout.splitlines()]
    examples = [line.removeprefix("hopeful ") for line in lines if line.startswith("hopeful ")]
    assert examples
    for example in examples:
        if not example.startswith(("explore", "figures -o")):
            assert hopeful(example).exit_code == 0, example


@pytest.mark.parametrize(
    "line",
    ["", "render", "animate zoom --frames 2", "stars", "game solve", "game play", "survey", "life"],
)
def test_commands_need_no_options(folder, line):
    result = hopeful(line)
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout


def test_a_default_name_replaces_nothing(folder):
    assert [hopeful("render").stdout for _ in range(2)] == ["diagram.png\n", "diagram-2.png\n"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("render --rule 1,0,0,0", "Γ"),
        ("render --rule 2,0,0,2", "less than Δ"),
        ("render --rule -1,0", "(L)"),
        ("render --x 3:3", "empty"),
        ("render --y 5:2", "empty"),
        ("render --x 1/0:2", "not a number"),
        ("render --x 1e999999999:2", "not a number"),
        ("render --steps 0", "at least 1"),
        ("render --steps 1e12", "limit"),
        ("render --level 99999", "limit"),
        ("render --level -1", "at least 0"),
        ("render --rule 4,1,1,0 --level limit", "no known limit"),
        ("render --rule 4,1,1,0 --level 16", "limit"),
        ("render --x 0:1e9", "squarer"),
        ("render --size 30x30 --axes", "no room"),
        ("render --size 0x4", "at least 1"),
        ("render --size 99999x99999", "limit"),
        ("render --size 99999x99999 --axes", "limit"),
        ("render --start file:none.txt", "none.txt"),
        ("render --start random:1e12", "limit"),
        ("render --palette pink", "light"),
        ("render --colour", "requires an argument"),
        ("render -o old.bmp", ".png"),
        ("render -o nowhere/a.png", "folder"),
        ("stars --rule 0,1 --level 200", "narrow"),
        ("stars --level limit", "finite level"),
        ("game solve --at 6,0,1", "obstacle"),
        ("game solve --at 6,-1,1", "below row 0"),
        ("life nothing", "presets"),
        ("life --live", "terminal"),
        ("figures 11", "unknown figure"),
        ("nonsense", "No such command"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(folder, line, cause):
    (folder / "old.png").write_text("old")
    if line.startswith("render"):
        line = line.replace("render", "render -o old.png")
    result = hopeful(line)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


@pytest.mark.parametrize(("level", "start"), [(1, "ones:0,2"), (2, "single"), (70, "ones:-9,-3")])
def test_star_listings_agree_with_the_api(folder, level, start):
    options = f"stars --rule 1,2 --start {start} --level {level} --steps 12"
    listed = json.loads(hopeful(f"{options} --json").stdout)["stars"]
    rows = list(csv.DictReader(io.StringIO(hopeful(f"{options} --csv").stdout)))
    stars = Tower("1,2", start).stars(level, steps=12)
    assert int(hopeful(f"{options} --count").stdout) == len(stars) > 0
    assert len(hopeful(options).stdout.splitlines()) == len(stars) + 2
    for star, entry, row in zip(stars, listed, rows, strict=True):
        assert (entry["x"], entry["y"], entry["fertile"]) == (star.x, star.y, star.fertile)
        assert entry["parent"] == (star.parent and [star.parent.x, star.parent.y])
        assert (entry["limit"] and tuple(map(Fraction, entry["limit"]))) == star.limit
        assert (int(row["x"]), row["limit_y"]) == (star.x, str(star.limit[1]) if star.limit else "")


def test_too_many_stars_gives_the_exact_count():
    assert str(119 * 2**198) in hopeful("stars --rule 0,1 --start step --level 200").stderr.replace(
        ",", ""
    )


def test_json_outputs():
    solved = json.loads(
        hopeful("game solve --rule 2,0,1,1 --start single --at 1,4,1 --json").stdout
    )
    assert (solved["outcome"], solved["ca_safe"]) == ("P", False)
    assert json.loads(hopeful("life diehard --generations 130 --json").stdout)["population"] == 0
    statements = json.loads(hopeful("check theorem1 --json").stdout)["statements"]
    assert [set(s) for s in statements] == [{"id", "verdict", "cases", "counterexample"}] * 3
    assert "periodic:110000" in json.loads(hopeful("survey --width 8 --json").stdout)["answer"]


@pytest.mark.parametrize(
    "line", ["--help", "render --level limit --title a --stars", "life -o a.gif"]
)
def test_no_matplotlib_without_axes(folder, line):
    command = [sys.executable, "-X", "importtime", "-m", "hopeful", *line.split()]
    assert (
        "matplotlib"
        not in subprocess.run(command, capture_output=True, text=True, check=True).stderr
    )


@pytest.mark.parametrize(
    ("how", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGHUP, 129)]
)
def test_an_interrupted_write_leaves_the_old_file(folder, how, status):
    (folder / "a.gif").write_text("old")
    line = [*HOPEFUL, "animate", "zoom", "--frames", "9000", "-o", "a.gif"]

    def heed_interrupts():
        signal.signal(how, signal.SIG_DFL)

    with subprocess.Popen(line, stderr=subprocess.PIPE, preexec_fn=heed_interrupts) as process:
        while process.poll() is None and not any(p.stat().st_size > 99 for p in folder.iterdir()):
            time.sleep(0.01)
        process.send_signal(how)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == status
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["a.png", "a.npy", "a.tif", "a.pdf", "a.gif", "a.mp4"])
def test_a_full_disk_leaves_the_old_file(folder, name):
    (folder / name).write_text("old")
    words = ["animate", "zoom"] if name in ("a.gif", "a.mp4") else ["render", "--level", "4"]
    result = subprocess.run(
        [*HOPEFUL, *words, "-o", name],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert (result.returncode, result.stderr.splitlines()[-1][:21]) == (2, "hopeful: cannot write")
    assert "Traceback" not in result.stderr
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


def test_ctrl_c_stops_the_workers_too():
    script = (
        "import hopeful, os, signal\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "try: hopeful.check(sweep=5000, progress=lambda *_: os.killpg(0, signal.SIGINT))\n"
        "except KeyboardInterrupt: print('stopped')"
    )
    result = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, start_new_session=True, timeout=120
    )
    assert (result.stdout, result.stderr) == (b"stopped\n", b"")


def test_a_closed_pipe_is_quiet():
    line = [*HOPEFUL, "stars", "--rule", "0,1", "--level", "16", "--csv"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


def test_a_closed_pipe_on_windows_is_no_error(folder):
    program = (
        "import errno, click; from hopeful.cli.main import main\n"
        "def closed(*_): raise OSError(errno.EINVAL, 'Invalid argument')\n"
        "click.echo = closed; main(['render', '--size', '8x8'])"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stderr) == (141, b"")
