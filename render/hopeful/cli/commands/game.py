import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli.calling import PAGE_OPTIONS, Calling
from hopeful.cli.plots import take_page
from hopeful.core.triangle import Triangle, as_triangle

POSITION = shared.Parsed("X,Y,H", as_triangle)
POSITION_HELP = "The triangle's right angle and height."
PLAYED_RULE, FIRST_PLAYER_WINS, SECOND_PLAYER_WINS = "2,1,1,1", "9,7,3", "8,7,3"
"""A short game in which blocking matters, and the person can win on either side."""


@click.group()
def game() -> None:
    """Solve or play the triangle game. The start's ones are the obstacles.

    \b
    Example:
      hopeful game solve --rule 2,0,1,1 --start single --at 1,4,1
    """


@game.command(cls=Calling)
@shared.rule_and_start
@click.option("--at", type=POSITION, default="12,8,2", show_default=True, help=POSITION_HELP)
@click.option("--map", "as_map", is_flag=True, help="Draw where the game and the CA disagree.")
@shared.window_options
@shared.json_option
@shared.output_option("Draw best play, or the map: .png, .pdf, .svg, .eps or .tif")
def solve(at: Triangle, as_map: bool, as_json: bool, output: Path | None, **options: Any) -> None:
    """Say who wins from a position, and how. --steps, --x and --y frame the map.

    \b
    Examples:
      hopeful game solve --at 20,14,2 -o play.png
      hopeful game solve --rule 2,0,1,1 --start single --map -o map.png
    """
    from hopeful.game.explanation import explain

    solver = hopeful.Game(*shared.take_rule_and_start(options))
    if not as_map:
        shared.refuse_given(["steps", "x", "y"], "without --map there is no map to frame")
    if as_map or output:
        output = output or shared.unused_name("map.png")
        _draw(solver, None if as_map else at, output, options)
    else:
        shared.refuse_given(PAGE_OPTIONS, "without -o or --map there is no picture")
    if as_map and not (as_json or shared.was_given("at")):
        click.echo(output)
    else:
        click.echo(json.dumps(_solution(solver, at)) if as_json else explain(solver, at))


@game.command()
@click.option(
    "--rule",
    type=shared.RULE,
    default=PLAYED_RULE,
    show_default=True,
    help="B cells may be blocked.",
)
@shared.start_options
@click.option(
    "--at",
    type=POSITION,
    help=f"{POSITION_HELP}  [default: {FIRST_PLAYER_WINS}; with --second, {SECOND_PLAYER_WINS}]",
)
@click.option("--second", is_flag=True, help="Let the computer move first.")
def play(at: Triangle | None, second: bool, **options: Any) -> None:
    """Play against the perfect player. Afterwards it shows where the game was lost.

    \b
    Examples:
      hopeful game play
      hopeful game play --rule 2,1,1,1 --start ones:2,6,9 --at 9,6,2
    """
    from hopeful.game.play import Match

    at = at or as_triangle(SECOND_PLAYER_WINS if second else FIRST_PLAYER_WINS)
    Match(hopeful.Game(*shared.take_rule_and_start(options))).play(at, person_first=not second)


def _draw(solver: "hopeful.Game", at: Triangle | None, path: Path, options: dict[str, Any]) -> None:
    """Best play from `at`, or without it the map."""
    from hopeful.draw.mpl.page import Page, save_drawing

    def draw(page: Page) -> None:
        if at:
            hopeful.plot_game(solver, at, page.subplots())
        else:
            hopeful.plot_disagreement(solver, page.subplots(), **options)

    save_drawing(path, draw, take_page(options, path), inputs=[solver.start.path])


def _solution(solver: "hopeful.Game", at: Triangle) -> dict[str, Any]:
    solution = {
        "position": asdict(at),
        "outcome": solver.outcome(at),
        "ca_safe": solver.ca_safe(at),
    }
    if solution["outcome"] == "P":
        return solution | {"move": None}
    move = solver.best_move(at)
    return solution | {"move": asdict(move) | {"window": [move.window[0], move.window[-1]]}}
