"""Commands that take a game and then that game's own settings, such as `generate rockets`."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from gridproof.core.errors import GridproofError, quoted
from gridproof.core.options import Option, flag
from gridproof.games import GAMES, game_named


def add_per_game(app: typer.Typer, function: Callable[..., None]) -> None:
    """Add `function(game, settings, *, ...)`. A game is loaded only when it is named."""

    class Games(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            return list(GAMES)

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            if cmd_name.lower() not in GAMES:
                raise GridproofError(f"{quoted(cmd_name)} is not one of {', '.join(GAMES)}")
            return _command(function, cmd_name.lower())

    app.add_typer(
        typer.Typer(cls=Games, no_args_is_help=True, subcommand_metavar="GAME [OPTIONS]"),
        name=function.__name__,
        help=function.__doc__,
        epilog=f"`gridproof {function.__name__} GAME --help` lists the options.",
    )


def _command(function: Callable[..., None], name: str) -> Any:
    game = game_named(name)

    def command(**values: Any) -> None:
        settings = {option.name: values.pop(option.name) for option in game.options}
        given = {key: value for key, value in settings.items() if value not in (None, False)}
        function(game, given, **values)

    common = inspect.signature(function, eval_str=True).parameters.values()
    parameters = [p for p in common if p.kind is p.KEYWORD_ONLY] + [*map(_parameter, game.options)]
    vars(command).update(__signature__=inspect.Signature(parameters))
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    presets = "".join(f"\n  {key}: {preset.help}" for key, preset in game.presets.items())
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, help=GAMES[name], epilog=f"\b\nPresets:{presets}")(command)
    return typer.main.get_command(app)


def _parameter(option: Option) -> inspect.Parameter:
    kind, default = (bool, False) if option.metavar is None else (str | None, None)
    described = typer.Option(flag(option.name), metavar=option.metavar, help=option.help)
    annotation = Annotated[kind, described]  # type: ignore[valid-type]
    return inspect.Parameter(
        option.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )
