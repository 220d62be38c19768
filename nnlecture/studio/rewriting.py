"""Changing the text of a TOML file as little as will make it hold another document."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Table, Whitespace

from nnlecture.errors import InputError
from nnlecture.lesson.document import Document


def rewritten(text: str, document: Document) -> str:
    """Comments, order and spacing stay as they are.

    >>> rewritten("seed = 1  # any\\n", {"seed": 2})
    'seed = 2  # any\\n'
    """
    parsed = tomlkit.parse(text)
    _update_table(parsed, tomllib.loads(text), document)
    result = tomlkit.dumps(parsed)
    if not _holds(result, document):
        raise InputError(
            "This change does not fit the way that the lesson file is laid out. "
            "Make it in a text editor."
        )
    return result


def _holds(text: str, document: Document) -> bool:
    try:
        return tomllib.loads(text) == document
    except tomllib.TOMLDecodeError:
        return False


def _update(holder: Any, place: str | int, old: Any, new: Any) -> None:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        with _keeping_last(holder[place]):
            _update_table(holder[place], old, new)
    elif isinstance(old, list) and isinstance(new, list) and old:
        _update_list(holder[place], old, new)
    else:
        holder[place] = new


def _update_table(table: Any, old: Document, new: Document) -> None:
    for key in old.keys() - new.keys():
        _remove(table, key)
    for key, value in new.items():
        if key in old:
            _update(table, key, old[key], value)
        elif isinstance(value, dict) and not isinstance(table, Container):
            table[key] = tomlkit.inline_table()
            table[key].update(value)
        else:
            table[key] = value


def _update_list(items: Any, old: list[Any], new: list[Any]) -> None:
    """Items that stay keep their comments."""
    if len(old) == len(new):
        for place, pair in enumerate(zip(old, new, strict=True)):
            _update(items, place, *pair)
        return
    kept = 0
    for item in old:
        if item in new[kept:]:
            for added in new[kept : new.index(item, kept)]:
                items.insert(kept, added)
                kept += 1
            kept += 1
        else:
            del items[kept]
    for added in new[kept:]:
        items.append(added)


def _remove(table: Any, key: str) -> None:
    """A line with a comment is commented out."""
    body = _body_of(table)
    place = next((n for n, (name, _) in enumerate(body) if name and name.key == key), None)
    item = None if place is None else body[place][1]
    del table[key]
    if place is not None and item is not None and not isinstance(item, Table | AoT):
        value, trivia = item.as_string(), item.trivia
        if trivia.comment and "\n" not in value:
            line = f"{tomlkit.key(key).as_string()} = {value}{trivia.comment_ws}{trivia.comment}"
            body[place] = None, tomlkit.comment(line)


@contextmanager
def _keeping_last(table: Any) -> Iterator[None]:
    """What follows a table's last key and a blank line belongs to the next table's heading."""
    body = _last_body(table)
    start = max((n + 1 for n, (name, _) in enumerate(body) if name), default=0)
    blanks = (n for n in range(start, len(body)) if isinstance(body[n][1], Whitespace))
    start = next(blanks, len(body))
    ending = body[start:]
    del body[start:]
    yield
    _last_body(table).extend(ending)


def _last_body(table: Any) -> list[Any]:
    body = _body_of(table)
    last = next((item for name, item in reversed(body) if name), None)
    last = last[-1] if isinstance(last, AoT) and last else last
    return _last_body(last) if isinstance(last, Table) and not last.is_super_table() else body


def _body_of(table: Any) -> list[Any]:
    """Its lines. An inline table has none, nor has one that is spread over the file."""
    holder = table.value if isinstance(table, Table) else table
    return holder.body if isinstance(holder, Container) else []
