"""A language's script: every word that is said, shown or printed, by name.

An entry is an ICU message, so it can choose its wording by a number or a gender:
"{count, plural, one {one epoch} other {# epochs}}".
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from icu4py.messageformat import MessageFormat

from nnlecture.assets import ASSETS

FOLDER = ASSETS / "script"
_CHOOSER = re.compile(r"\{\s*(\w+)\s*,")  # an argument that picks a wording


@dataclass(frozen=True)
class Catalogue:
    """Entries by their dotted names.

    >>> built_in("en")("count.epochs", count=2000)
    '2,000 epochs'
    """

    entries: dict[str, str]
    beats: tuple[str, ...]  # in the order of the file

    @classmethod
    def parse(cls, source: str) -> Catalogue:
        """A beat's table is the only kind whose own name has a dot, as in ["loss.square"]."""
        document = tomllib.loads(source)
        return cls(dict(_flattened(document)), tuple(name for name in document if "." in name))

    @cached_property
    def locale(self) -> str:
        return self.entries["language.code"]

    def __call__(self, key: str, /, **values: str | float) -> str:
        """The entry, filled in. A value stays text, whatever braces it holds."""
        return _message(self.entries[key], self.locale).format({**values})

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def has_beat(self, beat_id: str) -> bool:
        return self.entry_for(beat_id) in self.beats

    def entry_for(self, beat_id: str) -> str:
        """A beat that plays once for each layer ends in a number, which its entry lacks."""
        return re.sub(r"-\d+$", "", beat_id)

    def template(self, key: str, values: Mapping[str, object]) -> str:
        """The entry with its plurals and genders chosen, and its placeholders left in."""
        pattern = self.entries[key]
        choosers: dict[str, Any] = {name: values[name] for name in _CHOOSER.findall(pattern)}
        return _message(pattern, self.locale).format(choosers) if choosers else pattern

    def table(self, name: str) -> dict[str, str]:
        """The entries under a name, unfilled."""
        return self._tables.get(name, {})

    @cached_property
    def _tables(self) -> dict[str, dict[str, str]]:
        tables: dict[str, dict[str, str]] = {}
        for key, text in self.entries.items():
            for dot in re.finditer(r"\.", key):
                tables.setdefault(key[: dot.start()], {})[key[dot.end() :]] = text
        return tables


@cache
def built_in(language: str) -> Catalogue:
    return Catalogue.parse(source_of(language))


def source_of(language: str) -> str:
    """A built-in script as it is written, comments and all."""
    return (FOLDER / f"{language}.toml").read_text("utf-8")


@cache
def _message(pattern: str, locale: str) -> MessageFormat:
    return MessageFormat(pattern, locale)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
