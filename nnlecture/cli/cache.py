"""`nnlecture cache`: its place and size."""

from typing import Annotated

import typer


def cache(
    clear: Annotated[
        bool, typer.Option("--clear", help="Remove cached beats and speech; voices stay.")
    ] = False,
) -> None:
    """Show where the cache is and how much it holds, or clear it."""
    from nnlecture.cache import SIZE_LIMIT, cache_root, entries

    if clear:
        for entry in entries():
            entry.remove()
    size = sum(entry.size() for entry in entries())
    print(f"{cache_root()}: {size / 1e6:.0f} MB of at most {SIZE_LIMIT / 1e6:.0f} MB")
