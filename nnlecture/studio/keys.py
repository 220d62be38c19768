"""Keys of a lesson's document, and which of them the browser may set."""

from collections.abc import Collection, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

from nnlecture.errors import InputError
from nnlecture.lesson.document import Document
from nnlecture.lesson.language import VOICE_FILES
from nnlecture.script.translation import built_in_languages
from nnlecture.tables.cells import folded

type Key = tuple[str, ...]  # such as ("narration", "loss.square")
type Values = Mapping[Key, Any]  # None leaves a key out

_TRANSLATED = ("title", "words", "cards", "narration")
_OPEN = {
    *("title", "language", "seed", "network", "training", "outline", "narration", "words"),
    *("cards.course", "cards.lecturer", "cards.closing", "cards.logo"),
    *("voice.name", "voice.speed", "voice.mix"),
    *("data.features", "data.target", "data.example", "data.test", "data.scale", "data.fill"),
    *("style.theme", "style.colours", "style.derivations", "style.decimals", "style.notation"),
}


def value_at(document: Document, key: Key) -> Any:
    value: Any = document
    for name in _as_written(document, key):
        value = value.get(name) if isinstance(value, dict) else None
    return value


def with_values(document: Document, values: Values) -> Document:
    document = deepcopy(document)
    for key, value in values.items():
        if value is None and value_at(document, key) is None:
            continue
        *tables, name = _as_written(document, key)
        table = document
        for outer in tables:
            if not isinstance(table.get(outer), dict):
                table[outer] = {}
            table = table[outer]
        if value is None:
            del table[name]
        else:
            table[name] = value
    return document


def in_language(document: Document, values: Values) -> Values:
    """Where the lesson has words of its own for its language, those are the ones to change."""
    code = Path(str(document.get("language", "en"))).stem
    table = _as_written(document, ("translations", code))
    if value_at(document, table) is None:
        return values

    def moved(key: Key) -> Key:
        return (*table, *key) if key[0] in _TRANSLATED and key != ("cards", "logo") else key

    return {moved(key): value for key, value in values.items()}


def check_open(document: Document, values: Values, uploaded: Collection[str]) -> None:
    """The browser may not point the lesson at any file that it did not bring itself."""
    for key in values:
        if not {key[0], ".".join(key[:2])} & _OPEN:
            raise InputError(f"{'.'.join(key)} can be changed only in the lesson file.")
    if _files_in(with_values(document, values)) - _files_in(document) - set(uploaded):
        raise InputError("A file can be named only in the lesson file.")


def _files_in(document: Document) -> set[str]:
    language, voice = value_at(document, ("language",)), value_at(document, ("voice", "name"))
    added = value_at(document, ("outline", "add"))
    beats = [b for b in (added if isinstance(added, list) else [added]) if isinstance(b, dict)]
    test = value_at(document, ("data", "test"))
    named = [value_at(document, ("cards", "logo")), *(beat.get("image") for beat in beats)]
    named += [language] if language not in built_in_languages() else []
    named += [voice] if str(voice).endswith(VOICE_FILES) else []
    named += [test] if isinstance(test, str) else []
    return {str(name) for name in named if name is not None}


def _as_written(document: Document, key: Key) -> Key:
    """The file may spell a name in another case, or leave the quotes off a name with a dot."""
    table: Any = document
    for outer in key[:-1]:
        table = table.get(outer) if isinstance(table, dict) else None
    if not isinstance(table, dict) or key[-1] in table:
        return key
    start, dot, rest = key[-1].partition(".")
    if dot and isinstance(table.get(start), dict):
        return (*key[:-1], start, rest)
    alike = (name for name in table if folded(name) == folded(key[-1]))
    return (*key[:-1], next(alike, key[-1]))
