"""Commands whose flags come from the games, which are loaded only when such a command is named."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from gridproof.cli.campaigns import design_missing, is_campaign
from gridproof.contracts.game import Game
from gridproof.core.errors import GridproofError, quoted
from gridproof.core.options import Option, Options, flag
from gridproof.games import GAMES, game_named


def add_per_game(app: typer.Typer, function: Callable[..., None], designs: bool = False) -> None:
    """Add `function(game, settings, *, ...)` as a command that takes a game and its settings.

    If it `designs`, the game's designer stands in for the game, and a campaign file may too.
    """

    class Games(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            return [name for name in GAMES if not designs or game_named(name).designer]

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            if designs and is_campaign(cmd_name):
                about = "Make each level of a campaign that has a design table and no file yet."
                return _command(
                    lambda: design_missing(Path(cmd_name)), (), name=cmd_name, help=about
                )
            if cmd_name.lower() not in GAMES:
                raise GridproofError(f"{quoted(cmd_name)} is not one of {', '.join(GAMES)}")
            game = game_named(cmd_name)
            return _game_command(function, game.designer() if designs else game)

    usage = "GAME [OPTIONS]" + " | CAMPAIGN.toml" * designs
    app.add_typer(
        typer.Typer(cls=Games, no_args_is_help=True, subcommand_metavar=usage),
        name=function.__name__,
        help=function.__doc__,
        epilog=f"`gridproof {function.__name__} GAME --help` lists the options.",
    )


class ReadingCommand(TyperCommand):
    """A command that reads level files. It takes the flags that games offer for their formats."""

    @cached_property
    def _offered(self) -> Any:
        from gridproof.corpus.read.entries import reading_options

        return _command(lambda: None, map(_parameter, reading_options())).params

    def get_params(self, ctx: Any) -> list[Any]:
        *own, help_flag = super().get_params(ctx)
        return [*own, *self._offered, help_flag]

    def invoke(self, ctx: Any) -> Any:
        ctx.meta[__name__] = {one.name: ctx.params.pop(one.name) for one in self._offered}
        return super().invoke(ctx)


def read_options(context: typer.Context) -> Options:
    """What the user gave for a `ReadingCommand`'s offered flags."""
    return _given(context.meta[__name__])


def _game_command(function: Callable[..., None], game: Game) -> Any:
    options = game.source.options

    def command(**values: Any) -> None:
        settings = {option.name: values.pop(option.name) for option in options}
        function(game, _given(settings), **values)

    common = inspect.signature(function, eval_str=True).parameters.values()
    parameters = [p for p in common if p.kind is p.KEYWORD_ONLY] + [*map(_parameter, options)]
    presets = "".join(f"\n  {key}: {preset.help}" for key, preset in game.source.presets.items())
    epilog = f"\b\nPresets:{presets}" if presets else None
    return _command(command, parameters, name=game.name, help=game.about, epilog=epilog)


def _given(values: Options) -> Options:
    return {key: value for key, value in values.items() if value is not None}


def _command(
    function: Callable[..., None], parameters: Iterable[inspect.Parameter], **about: Any
) -> Any:
    signature = inspect.Signature(list(parameters))
    vars(function).update(__signature__=signature)
    function.__annotations__ = {name: one.annotation for name, one in signature.parameters.items()}
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(**about)(function)
    return typer.main.get_command(app)


def _parameter(option: Option) -> inspect.Parameter:
    """A switch has an opposite, since a preset or a default may have turned it on."""
    kind = bool | None if option.metavar is None else str | None
    opposite = option.name[3:] if option.name.startswith("no_") else f"no_{option.name}"
    flags = flag(option.name) + f"/{flag(opposite)}" * (option.metavar is None)
    described = typer.Option(flags, metavar=option.metavar, help=option.help, show_default=False)
    annotation = Annotated[kind, described]  # type: ignore[valid-type]
    return inspect.Parameter(
        option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )
