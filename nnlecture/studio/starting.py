"""The Start step: a new lesson from an example or a table, and what became of each column."""

import itertools
import shutil
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pathvalidate import sanitize_filename

from nnlecture.errors import InputError
from nnlecture.lesson import EXAMPLES, Lesson
from nnlecture.lesson.document import Document
from nnlecture.lesson.examples import DEFAULT_EXAMPLE
from nnlecture.lesson.logo import check_logo
from nnlecture.maths import Wording
from nnlecture.studio.keys import with_values
from nnlecture.tables.columns import Cells
from nnlecture.tables.table import read_table

SAMPLES = 4  # different values shown of each column


@cache
def examples() -> list[dict[str, Any]]:
    lessons = {name: Lesson.example(name) for name in (DEFAULT_EXAMPLE, *EXAMPLES)}
    return [
        {
            "name": name,
            "title": lesson.settings.title,
            "question": Wording(lesson).question,
            "sizes": lesson.network.sizes,
        }
        for name, lesson in lessons.items()
    ]


def columns_in(table: Path) -> list[dict[str, Any]]:
    """Of a table that no lesson uses yet."""
    read = read_table(table)
    return [_described(Cells(read, place)) for place, name in enumerate(read.header) if name]


def columns_of(lesson: Lesson, document: Document) -> list[dict[str, Any]]:
    """Each column, with its shown name or why it is left out. A picture's pixels count as one."""
    data, chosen = lesson.data, lesson.settings.data
    shown = {(c.category or c).key: c for c in (*data.features, *data.targets)}
    reasons = _reasons(lesson, document)
    columns: list[dict[str, Any]] = []
    if data.image:
        size = " × ".join(map(str, data.image))
        span = f"{chosen.features[0]} … {chosen.features[-1]}"
        columns.append({"key": span, "kind": "pixels", "values": [size]})
    for cells in lesson.columns:
        is_input = cells.name in chosen.features
        if not cells.name or (data.image and is_input):
            continue
        column = shown.get(cells.name)
        columns.append(
            _described(cells)
            | {
                "reason": None if column else reasons.get(cells.name),
                "name": column and (column.category or column).name,
                "unit": column and column.unit,
            }
        )
    return columns


def _reasons(lesson: Lesson, document: Document) -> dict[str, str]:
    """Why each column would be left out if the lesson listed no inputs."""
    if ("features" not in document["data"]) or not lesson.data.left_out:
        return lesson.data.left_out
    unlisted = with_values(document, dict.fromkeys([("data", "features"), ("data", "fill")]))
    # With these given, nothing has to be trained in order to choose them.
    quick = {"data": unlisted["data"], "training": {"learning_rate": 1, "epochs": 1}}
    try:
        return lesson.with_document(quick).data.left_out
    except InputError:  # such as too many columns to choose from
        return {}


def _described(cells: Cells) -> dict[str, Any]:
    values = [text[:40] for text in cells.present[:SAMPLES]]
    different = len(cells.present)
    return {
        "key": cells.name,
        "kind": cells.kind,
        "gaps": cells.gaps,
        "values": values,
        "different": different,
    }


def new_lesson(
    write: Callable[[Path], Sequence[Path]], wanted: Path | None, home: Path, name: str
) -> Path:
    """Has `write` fill a folder with a lesson and its table, and returns the lesson file.

    They go to the `wanted` lesson file if all their names are free there, and else into a new
    folder in `home`.
    """
    with TemporaryDirectory() as draft:
        files = write(Path(draft))
        (lesson,) = (file for file in files if file.suffix == ".toml")

        def places(path: Path) -> dict[Path, Path]:
            return {file: path if file == lesson else path.with_name(file.name) for file in files}

        def is_free(path: Path) -> bool:
            return all(_may_become(place, file) for file, place in places(path).items())

        if not wanted or wanted.exists() or not is_free(wanted):
            wanted = next(_unused(home / safe_name(name))) / lesson.name
        wanted.parent.mkdir(parents=True, exist_ok=True)
        for file in sorted(files, key=lambda file: file == lesson):  # the lesson last
            if not places(wanted)[file].exists():
                shutil.copyfile(file, places(wanted)[file])
    return wanted


def keep_picture(content: bytes, name: str, folder: Path) -> str:
    """Puts a PNG or a JPEG beside the lesson, over no other file, and returns its name."""
    check_logo(content, name)
    suffix = ".png" if content.startswith(b"\x89PNG") else ".jpg"
    path = next(_unused((folder / safe_name(name)).with_suffix(suffix)))
    with path.open("xb") as file:
        file.write(content)
    return path.name


def safe_name(name: str) -> str:
    if not (safe := sanitize_filename(name, max_len=100).lstrip(".~")):
        raise InputError("Give the file a name with a letter in it.")
    return safe


def _may_become(place: Path, file: Path) -> bool:
    """The lecturer's table may be lying there already."""
    if place.is_file():
        return place.read_bytes() == file.read_bytes()
    return not place.exists(follow_symlinks=False)


def _unused(path: Path) -> Iterator[Path]:
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    paths = itertools.chain([path], numbered)
    return (path for path in paths if not path.exists(follow_symlinks=False))
