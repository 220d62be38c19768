"""Reading the user's files, with a plain message for each way in which that fails."""

import gzip
import io
import zlib
from pathlib import Path

from nnlecture.errors import InputError, suggestion


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except FileNotFoundError:
        hint = suggestion(path.name, (other.name for other in path.parent.glob("*")))
        raise InputError(f"there is no file {path}.{hint or ' Check the path.'}") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    if len(content) > limit:
        raise InputError(f"{path} is over the limit of {limit // 10**6} MB. Use a smaller file.")
    return content


def unpacked(content: bytes, name: str, limit: int) -> bytes:
    """What a .gz file holds."""
    try:
        with gzip.open(io.BytesIO(content)) as file:
            content = file.read(limit + 1)
    except OSError, EOFError, zlib.error:
        raise InputError(f"{name} is damaged, or is not a gzip file. Fetch it again.") from None
    if len(content) > limit:
        raise InputError(
            f"{name} unpacks to over the limit of {limit // 10**6} MB. Use fewer rows."
        )
    return content


def decode(content: bytes, name: str) -> str:
    mend = 'Save it again as UTF-8 (in a spreadsheet, "CSV UTF-8").'
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len(content[: error.start + 1].splitlines())
        raise InputError(f"{name} line {line} is not UTF-8 text. {mend}") from None
    if "\0" in text:
        raise InputError(f"{name} is not UTF-8 text. {mend}")
    return text.replace("\r\n", "\n").replace("\r", "\n")
