from pathlib import Path
from typing import Annotated

from typer import Option

from gridproof.cli.terminal import say, tell


def play(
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
) -> None:
    """Play the games in your browser."""
    import threading
    import webbrowser

    from gridproof.web import create_app
    from gridproof.web.server import address_of, listen, serve

    hosts = [host, *(allow_host or ())]
    with listen(host, port) as listener:
        app = create_app(data_dir, corpus=corpus, hosts=hosts, embedders=allow_embed or ())
        address = address_of(listener) + ("/" if corpus is None else "/corpus")
        say(address)
        tell("Gridproof is ready. Press Ctrl-C to stop; every move is already saved.")
        if not no_open:
            # A terminal's browser does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        serve(app, listener)
