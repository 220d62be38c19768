"""The lessons that come with the package: a folder each, holding lesson.toml and any data."""

from collections.abc import Mapping
from pathlib import Path

from nnlecture.assets import ASSETS
from nnlecture.errors import InputError, suggestion

DEFAULT_EXAMPLE = "placement"
EXAMPLES = sorted(path.parent.name for path in ASSETS.glob("examples/*/lesson.toml"))


def example_file(name: str) -> Path:
    if name not in EXAMPLES:
        raise InputError(
            f'There is no example "{name}".{suggestion(name, EXAMPLES)} '
            f"The examples are {', '.join(EXAMPLES)}."
        )
    return ASSETS / "examples" / name / "lesson.toml"


def copy_example(name: str, folder: Path) -> list[Path]:
    files = sorted(example_file(name).parent.iterdir(), key=lambda path: path.suffix != ".toml")
    return write_new({path.name: path.read_bytes() for path in files}, folder)


def write_new(contents: Mapping[str, bytes], folder: Path) -> list[Path]:
    """Writes all of these files, or none of them. Nothing is overwritten."""
    written: list[Path] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in contents.items():
            with (folder / name).open("xb") as file:
                written.append(folder / name)
                file.write(content)
    except OSError as error:
        for copy in written:
            copy.unlink()
        raise InputError(
            f"Nothing was written. {error.filename or folder}: {error.strerror}. "
            "Choose another folder."
        ) from None
    return written
