from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from gridproof.cli.terminal import say, tell
from gridproof.core.errors import SettingsError
from gridproof.core.options import flag


def _limit(about: str) -> Any:
    return Option(metavar="N", min=1, help=about)


def play(
    campaign: Annotated[
        Path | None,
        Argument(metavar="[CAMPAIGN]", help="A campaign file or a pack, as a game of its own."),
    ] = None,
    port: Annotated[
        int | None,
        Option(metavar="P", min=0, max=65535, help="0 takes any. Default: 8642, or any if in use."),
    ] = None,
    no_open: Annotated[bool, Option("--no-open", help="Do not open the browser.")] = False,
    data_dir: Annotated[
        Path | None, Option(metavar="D", help="Where to save progress. Default: your data folder.")
    ] = None,
    corpus: Annotated[
        Path | None, Option(metavar="FILE", help="Browse this corpus and play its rows.")
    ] = None,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen. Whoever can reach it can play.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="Answer to this host name too.")
    ] = None,
    allow_embed: Annotated[
        list[str] | None, Option(metavar="ORIGIN", help="Let this site show the games in a frame.")
    ] = None,
    proxy: Annotated[
        list[str] | None,
        Option(metavar="ADDRESS", help="Believe this proxy about visitors' addresses and HTTPS."),
    ] = None,
    visitors: Annotated[
        bool, Option("--visitors", help="Give each browser its own saves, within limits.")
    ] = False,
    max_solver_seconds: Annotated[
        int | None, _limit("A visitor's solver time in ten minutes. Default: 120.")
    ] = None,
    max_runs: Annotated[int | None, _limit("A visitor's stored games. Default: 1000.")] = None,
    max_new_visitors: Annotated[
        int | None, _limit("New visitors from one address in an hour. Default: 300.")
    ] = None,
    max_moves: Annotated[
        int | None, _limit("A visitor's moves in ten seconds. Default: 200.")
    ] = None,
) -> None:
    """Play the games in your browser."""
    import threading
    import webbrowser

    from gridproof.web import Limits, create_app
    from gridproof.web.server import address_of, checked_proxies, listen, serve

    asked = {
        "solver_seconds": max_solver_seconds,
        "runs": max_runs,
        "new_visitors": max_new_visitors,
        "moves": max_moves,
    }
    given = {name: value for name, value in asked.items() if value is not None}
    if given and not visitors:
        raise SettingsError(f"{flag(f'max_{next(iter(given))}')} needs --visitors")
    if campaign and corpus:
        raise SettingsError("give a campaign to play or a --corpus to browse, not both")
    limits, proxies = Limits(**given) if visitors else None, checked_proxies(proxy or ())
    hosts = [host, *(allow_host or ())]
    with listen(host, port) as listener:
        app = create_app(
            data_dir,
            campaign=campaign,
            corpus=corpus,
            hosts=hosts,
            embedders=allow_embed or (),
            visitors=limits,
        )
        address = address_of(listener) + ("/" if corpus is None else "/corpus")
        say(address)
        tell("Gridproof is ready. Press Ctrl-C to stop; every move is already saved.")
        if not no_open:
            # A terminal's browser does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        serve(app, listener, proxies)
