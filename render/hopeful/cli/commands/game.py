import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.core.errors import InputError
from hopeful.core.text import fields, parse_integer
from hopeful.core.triangle import Triangle

position_option = click.option(
    "--at",
    type=shared.Parsed("X,Y,H", lambda text: Triangle(*map(parse_integer, fields(text, "X,Y,H")))),
    default="12,8,2",
    show_default=True,
    help="The triangle's right angle and height.",
)


@click.group()
def game() -> None:
    """Solve or play the triangle game. The start's ones are the obstacles.

    \b
    Example:
      hopeful game solve --rule 2,0,1,1 --start single --at 1,4,1
    """


@game.command()
@shared.rule_and_start
@position_option
@click.option("--map", "as_map", is_flag=True, help="Draw where the game and the CA disagree.")
@shared.window_options
@shared.json_option
@shared.output_option("Draw best play, or the map: .png, .pdf or .svg")
def solve(at: Triangle, as_map: bool, as_json: bool, output: Path | None, **options: Any) -> None:
    """Say who wins from a position, and how. --steps, --x and --y frame the map.

    \b
    Examples:
      hopeful game solve --at 20,14,2 -o play.png
      hopeful game solve --rule 2,0,1,1 --start single --map -o map.png
    """
    from hopeful.game.play import explain

    solver = hopeful.Game(*shared.take_rule_and_start(options))
    if not as_map and any(value is not None for value in options.values()):
        raise InputError("--steps, --x and --y frame the map: add --map, or leave them out")
    if as_map or output:
        from hopeful.draw.mpl.style import save_drawing

    if as_map:
        output = output or shared.unused_name("map.png")
        save_drawing(output, lambda f: hopeful.plot_disagreement(solver, f.subplots(), **options))
        if not (as_json or shared.was_given("at")):
            click.echo(output)
            return
    elif output:
        save_drawing(output, lambda figure: hopeful.plot_game(solver, at, figure.subplots()))
    click.echo(json.dumps(_solution(solver, at)) if as_json else explain(solver, at))


@game.command()
@shared.rule_and_start
@position_option
@click.option("--second", is_flag=True, help="Let the computer move first.")
def play(at: Triangle, second: bool, **options: Any) -> None:
    """Play against the perfect player.

    \b
    Example:
      hopeful game play --rule 2,1,1,1 --start ones:2,6,9 --at 9,6,2
    """
    from hopeful.game.play import Match

    Match(hopeful.Game(*shared.take_rule_and_start(options))).play(at, person_first=not second)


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
