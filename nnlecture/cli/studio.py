"""`nnlecture studio`: the editor in the browser."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer


def studio(
    lesson: Annotated[
        Path | None,
        typer.Argument(
            metavar="[LESSON]", help="A lesson file. Left out: lesson.toml here, or a new lesson."
        ),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="Left out: any free port.")
    ] = 0,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Start, tune, edit, record and make a lecture in the browser."""
    import subprocess

    from nnlecture.studio.server import serve

    def announce(address: str) -> None:
        print(address, flush=True)
        print("The studio is open at that address. Ctrl-C closes it.", file=sys.stderr)
        if not no_browser:  # in a process of its own, since a browser may print, or never return
            opener = [sys.executable, "-P", "-m", "webbrowser", "-t", address]
            subprocess.Popen(opener, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)

    with suppress(KeyboardInterrupt):
        serve(lesson, port, announce)
