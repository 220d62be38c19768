"""Where a lesson comes from: its document, and the files that the document names."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from nnlecture import limits
from nnlecture.errors import InputError
from nnlecture.lesson.document import Document, overridden, read_document
from nnlecture.lesson.examples import example_file
from nnlecture.lesson.records import Records, read_records
from nnlecture.lesson.schedule import check_length
from nnlecture.lesson.settings import DataSettings, Settings
from nnlecture.tables.columns import label_of
from nnlecture.tables.files import read_bytes
from nnlecture.tables.sheets import Sheet, read_sheet
from nnlecture.tables.table import Table, with_columns, with_header


@dataclass(frozen=True)
class Source:
    """Whatever has been read is kept, so a changed lesson needs none of its files again."""

    name: str  # for messages
    path: Path
    document: Document
    folder: Path  # that paths in the lesson start from
    bundled: dict[str, Path] = field(default_factory=dict)  # an example's own files
    _contents: dict[str, bytes] = field(default_factory=dict)
    _records: dict[str, Records] = field(default_factory=dict)

    @classmethod
    def of_file(cls, path: Path) -> Source:
        return cls(str(path), path.absolute(), read_document(path), path.absolute().parent)

    @classmethod
    def of_example(cls, name: str) -> Source:
        """An example lies inside the package, so the user's paths start from where they are."""
        path = example_file(name)
        bundled = {file.name: file for file in path.parent.iterdir()}
        return cls(f"The {name} lesson", path, read_document(path), Path.cwd(), bundled)

    def changed(self, overrides: Sequence[str]) -> Source:
        return replace(
            self,
            document=overridden(self.document, overrides),
            _contents=dict(self._contents),
            _records=dict(self._records),
        )

    def locate(self, typed: str) -> Path:
        # Path.expanduser would raise on a name such as ~$marks.xlsx.
        return self.bundled.get(typed) or self.folder / os.path.expanduser(typed)  # noqa: PTH111

    def read(self, key: str, typed: str, limit: int) -> bytes:
        """The file that `key` names."""
        if typed not in self._contents:
            try:
                self._contents[typed] = read_bytes(self.locate(typed), limit)
            except InputError as error:
                raise InputError(f"{key}: {error}") from None
        return self._contents[typed]

    def records(self, settings: Settings) -> Records:
        data, meant = settings.data, sorted(map(label_of, settings.words.classes))
        selection = repr([data.without("scale", "example", "test"), data.gives("fill"), meant])
        if selection not in self._records:
            table = self.table(data)
            # Reading a long table's numbers takes seconds, so refuse what we already can.
            check_length(settings.training, len(table.rows), sum(settings.network.hidden) + 1)
            self._records[selection] = read_records(table, data, meant)
        return self._records[selection]

    def test_table(self, data: DataSettings, file: str) -> Table:
        content = self.read("data.test", file, limits.FILE_BYTES)
        return _with_names(read_sheet(content, file), data)

    def table(self, data: DataSettings) -> Table:
        if data.file and data.rows is None:
            content = self.read("data.file", data.file, limits.FILE_BYTES)
            return _with_names(read_sheet(content, data.file, data.sheet), data)
        if data.rows is not None and not data.file:
            return _with_names(Sheet.of_values("data.rows", data.rows), data)
        raise InputError('[data] needs either file = "name.csv" or rows = [[...], ...].')


def _with_names(sheet: Sheet, data: DataSettings) -> Table:
    return with_columns(sheet, data.columns) if data.columns else with_header(sheet, data.target)
