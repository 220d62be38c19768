"""A first lesson for the lecturer's own table, with every choice written out to be changed."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

import tomlkit

from nnlecture import limits
from nnlecture.lesson.document import parse_override
from nnlecture.lesson.examples import write_new
from nnlecture.lesson.lesson import Lesson
from nnlecture.tables.files import read_bytes

FILE = "lesson.toml"


def write_lesson_for(
    table: Path, target: str, folder: Path, overrides: Sequence[str] = ()
) -> list[Path]:
    """Writes the lesson and a copy of the table, or nothing. A table in `folder` is not copied."""
    table = table.absolute()
    document = {"data": {"file": table.name, "target": target}}
    lesson = Lesson.of_document(document, table.with_name(FILE), overrides, name="The new lesson")
    is_inside = table.resolve().is_relative_to(folder.resolve())
    file = table.resolve().relative_to(folder.resolve()).as_posix() if is_inside else table.name

    written = tomlkit.parse("\n".join(_lines(lesson, file)) + "\n")
    for override in overrides:
        (*tables, key), value = parse_override(override)
        place = written
        for name in tables:
            place = place.setdefault(name, {})
        place[key] = value
    contents = {FILE: tomlkit.dumps(written).encode()}
    if not is_inside:
        contents[file] = read_bytes(table, limits.FILE_BYTES)
    return write_new(contents, folder)


def _lines(lesson: Lesson, file: str) -> Iterator[str]:
    yield "# Check the numbers with `nnlecture numbers lesson.toml`, then make the lecture with"
    yield "# `nnlecture render lesson.toml -o out`. A key that is left out gets a value that suits."
    yield f"\n# title = {_toml(lesson.settings.title)}"
    yield f"\n[data]\nfile = {_toml(file)}"
    yield from _data(lesson)
    yield "\n[words]  # what the lecture calls things; take the # off those that you fill in"
    yield from _words(lesson)


def _data(lesson: Lesson) -> Iterator[str]:
    settings = lesson.settings.data
    yield f"target = {_toml(settings.target[0] if len(settings.target) == 1 else settings.target)}"
    if settings.image:
        yield f"image = {_toml(settings.image)}  # rows and columns of pixels"
    else:
        yield from ("features = [", *(f"    {_toml(name)}," for name in settings.features), "]")
    for name, reason in lesson.data.left_out.items():
        note = f"Left out: {_toml(name)} {reason}."
        yield from textwrap.wrap(note, 100, initial_indent="# ", subsequent_indent="#   ")
    if settings.fill:
        yield f"fill = {_toml(settings.fill)}  # gaps get the median, or the commonest value"
    yield f"# example = {settings.example}  # the row worked by hand"


def _words(lesson: Lesson) -> Iterator[str]:
    data = lesson.data
    yield f'# row = {_toml(lesson.settings.words.row)}  # what one row is, such as "passenger"'
    yield '# question = ""  # opens the lecture'
    if data.task == "binary":
        yield '# outcome = ""  # follows "a 42% chance of"'
    yield '# source = ""  # a sentence on where the data comes from'

    inputs = [] if data.image else data.features
    columns = dict.fromkeys([*(column.category or column for column in inputs), *data.targets])
    yield "\n[words.names]"
    yield from (f"{_key(column.key)} = {_toml(column.name)}" for column in columns)
    yield "\n[words.units]"
    for column in [*inputs, *([] if data.classes else data.targets)]:
        if not column.category:
            yield f"{'' if column.unit else '# '}{_key(column.key)} = {_toml(column.unit or '')}"
    yield "\n[words.classes]  # the target's classes, and the values of categories"
    categories = [c.category for c in inputs if c.category and c.key != c.category.key]
    values = [value for category in categories for value in category.values]
    names = dict(zip(values, values, strict=True))
    names = dict(zip(data.class_keys, data.classes, strict=True)) | names
    yield from (f"# {_key(label)} = {_toml(name)}" for label, name in names.items())


def _toml(value: str | Sequence[str | int]) -> str:
    return tomlkit.item(value).as_string()


def _key(name: str) -> str:
    return tomlkit.key(name).as_string()
