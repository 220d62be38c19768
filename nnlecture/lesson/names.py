"""What the lecture calls a lesson's columns, classes and rows, where [words] does not say."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from nnlecture.errors import suggestion
from nnlecture.faults import quoted
from nnlecture.lesson.records import Field, Records
from nnlecture.lesson.settings import Settings, WordsSettings
from nnlecture.script.catalogue import Catalogue
from nnlecture.tables.cells import folded, number
from nnlecture.tables.fates import words_of

_IDENTIFIER = re.compile(r"[^\W\d_]{2}[^\W_]*([_.][^\W_]+)*")  # body_mass, Sepal.Length
_BRACKETED_UNIT = re.compile(r"(.+?)\s*[(\[]([^\s()\[\]\d,=]{1,8})[)\]]")
_UNITS = {"mm", "cm", "km", "g", "mg", "kg", "lb", "lbs", "ml", "kWh", "kW", "mph", "USD", "EUR"}
_ANSWERS = {"0": "no", "1": "yes"}  # as keys of words.classes, in any language
_YES_NO = ("0", "1")


@dataclass(frozen=True)
class Category:
    """A column of the table that holds names, such as island."""

    key: str  # as the table has it
    name: str  # as the lecture shows it
    values: tuple[str, ...]  # as shown. Two share one input, 1 for the second; more have one each


@dataclass(frozen=True)
class Column:
    """An input or a target. An input made from a category is 1 where it has `value`, else 0."""

    key: str  # as the table has it; for a category's input, such as "island=Dream"
    name: str  # as the lecture shows it; for a category's input, such as "island: Dream"
    unit: str | None
    category: Category | None = None
    value: str | None = None


class Names:
    """The shown names of one lesson.

    >>> Names(records, settings, script).column("body_mass_g")
    Column(key='body_mass_g', name='body mass', unit='g', category=None, value=None)
    """

    def __init__(self, records: Records, settings: Settings, script: Catalogue) -> None:
        self._records, self._settings, self._script = records, settings, script
        words = settings.words
        self._names, self._units, self._classes = (
            {folded(key): text for key, text in table.items()}
            for table in (words.names, words.units, words.classes)
        )
        self._fields = {field.name: field for field in (*records.features, *records.targets)}
        self._plain_names = Counter(plain_name(key)[0] for key in self._fields)

    def column(self, key: str) -> Column:
        name, unit = plain_name(key)
        if key not in self._fields or self._records.image or self._plain_names[name] > 1:
            name, unit = key, ""
        if folded(key) in self._names:
            name, unit = self._names[folded(key)], ""
        unit = unit or (self._fields[key].unit if key in self._fields else "")
        return Column(key, name, self._units.get(folded(key), unit) or None)

    def inputs(self, field: Field) -> list[Column]:
        column = self.column(field.name)
        if field.is_yes_no and not self._records.image:
            no, yes = self._script("names.no"), self._script("names.yes")
            answers = Category(column.key, column.name, (no, yes))
            return [Column(column.key, column.name, None, answers, yes)]
        if not field.labels:
            return [column]
        typed = list(field.labels.values())
        shown = tuple(self._classes.get(folded(label), label) for label in typed)
        category = Category(column.key, column.name, shown)
        return [
            Column(
                f"{column.key}={typed[n]}",
                self._script("names.category", column=column.name, value=shown[n]),
                None,
                category,
                shown[n],
            )
            for n in field.ones
        ]

    def classes(self, labels: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Each class in a sentence, and where room is short: "class 2" and "2"."""
        digits = self.are_digits(labels)
        full, short = [], []
        for label in labels:
            word = key = label
            if labels == _YES_NO and not self._records.image:
                key = _ANSWERS[label]
                word = self._script("names.yes" if label == "1" else "names.no")
            own = next(filter(None, (self._classes.get(folded(k)) for k in (label, key, word))), "")
            short.append(own or word)
            if digits:
                word = self._script("names.digit", digit=label)
            elif number(word, "point") is not None:
                word = self._script("names.class", code=label.replace("-", "−"))
            full.append(own or word)
        return tuple(full), tuple(short)

    def are_digits(self, labels: Sequence[str]) -> bool:
        """Clothes are coded 0 to 9 as well, so the lesson itself must speak of digits."""
        settings = self._settings
        shown = [self._classes.get(label, label) for label in labels]
        if not (self._records.image and shown and all(re.fullmatch(r"\d", s) for s in shown)):
            return False
        file = Path(settings.data.file or "").name.lower()
        said = [file, *settings.data.target, settings.title, settings.words.row]
        stems = ("digit", folded(self._script("names.digit-row")))
        return file.startswith("mnist") or any(s in folded(text) for s in stems for text in said)

    def completed_words(self, labels: Sequence[str]) -> WordsSettings:
        script, words = self._script, self._settings.words
        if words.gives("row"):
            return words.completed(rows=_plural(words.row, script("names.plural-endings")))
        kind = "digit" if self.are_digits(labels) else "picture" if self._records.image else "table"
        keys = ("row", "rows", "gender")
        return words.completed(**{key: script(f"names.{kind}-{key}") for key in keys})

    def unmatched(self, targets: Sequence[str], labels: tuple[str, ...]) -> list[str]:
        """Notes on the names in [words] that stand for no used column or class."""
        words, features = self._settings.words, self._records.features
        columns = [*(field.name for field in features), *targets]
        values = [*labels, *(label for field in features for label in field.labels.values())]
        values += [*_ANSWERS.values(), self._script("names.no"), self._script("names.yes")] * (
            labels == _YES_NO
        )
        tables: list[tuple[str, Mapping[str, str], list[str]]] = [
            ("names", words.names, columns),
            ("units", words.units, columns),
            ("classes", words.classes, values),
        ]
        return [
            f"words.{table}: {quoted(key)} is not used by the lesson.{suggestion(key, known)}"
            for table, entries, known in tables
            for key in entries
            if folded(key) not in map(folded, known)
        ]


def plain_name(key: str) -> tuple[str, str]:
    """A heading as a person would write it, and the unit that it ends in, if any."""
    name, unit = key, ""
    if found := _BRACKETED_UNIT.fullmatch(key):
        name, unit = found.groups()
    if not _IDENTIFIER.fullmatch(name):
        return name, unit
    words = words_of(re.sub(r"\.(?=\D)", " ", name))
    units = {symbol.lower(): symbol for symbol in _UNITS}
    if not unit and len(words) > 1 and words[-1].lower() in units and words[-2].lower() != "per":
        unit = units[words.pop().lower()]
        words = words[:-1] if words[1:] and words[-1] == "in" else words
    if len(words) > 1:
        words = [word.lower() if word.istitle() and len(word) > 1 else word for word in words]
    return " ".join(words), unit


def _plural(noun: str, endings: str) -> str:
    """By the first of the script's endings that fits, each written as "y>ies"."""
    for ending, plural in re.findall(r"(\S*)>(\S*)", endings):
        if noun.endswith(ending):
            return f"{noun.removesuffix(ending)}{plural}"
    return noun
