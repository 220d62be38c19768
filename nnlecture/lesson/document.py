"""A lesson as it was written: its TOML, with any `--set` laid over it."""

import re
import tomllib
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

from nnlecture import limits
from nnlecture.errors import InputError
from nnlecture.tables.files import decode, read_bytes

Document = dict[str, Any]


def read_document(path: Path) -> Document:
    text = decode(read_bytes(path, limits.LESSON_BYTES), str(path))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}. {_mend(text, error)}") from None


def _mend(text: str, error: tomllib.TOMLDecodeError) -> str:
    place = re.search(r"line (\d+), column (\d+)", str(error))
    found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    if found and not found.isascii() and not found.isprintable():
        return f"An invisible character is there (U+{ord(found):04X}). Type a plain space instead."
    return (
        'Write key = value, with text in "straight quotes", '
        "or in 'single quotes' if it holds a backslash."
    )


def parse_override(override: str) -> tuple[list[str], Any]:
    """The keys and the value in `table.key=value`. The value is TOML, or else a bare word."""
    key, equals, typed = (part.strip() for part in override.partition("="))
    if not (key and equals):
        raise InputError(f"--set {override}: write table.key=value, as in training.epochs=500.")
    # Below [narration] and the tables of [words], the rest is one name, dots and all.
    keys = [part.strip("\"' ") for part in key.split(".", 1 if key.startswith("narration") else 2)]
    try:
        return keys, tomllib.loads(f"value = {typed}")["value"]
    except tomllib.TOMLDecodeError:
        if typed.startswith("[") and typed.endswith("]") and keys[0] == "data":
            return keys, [word.strip() for word in typed[1:-1].split(",")]  # a shell ate the quotes
        return keys, typed


def overridden(document: Document, overrides: Sequence[str]) -> Document:
    document = deepcopy(document)
    for override in overrides:
        (*tables, key), value = parse_override(override)
        table = document
        for name in tables:
            if not isinstance(table.get(name), dict):
                table[name] = {}
            table = table[name]
        table.pop(key, None)  # so that it comes last, and wins over another spelling of the key
        table[key] = value
    return document
