"""A recording of one line, and the small file beside it that says what is in it."""

import hashlib
import re
import tomllib
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import tomlkit
from pydantic import BaseModel

from nnlecture.cache import atomic_write
from nnlecture.errors import InputError

SUFFIXES = (".wav", ".mp3", ".m4a")
_DIGITS, _RELEASED_DIGITS = 8, 6  # of the hash in a name
# Some recorders add their own suffix to the name that is typed in: name.wav.m4a.
_NAME = re.compile(rf"(.+)-([0-9a-f]{{{_DIGITS}}}|[0-9a-f]{{{_RELEASED_DIGITS}}})\..+")


def recording_name(beat_id: str, text: str) -> str:
    """A file name, less its suffix, that differs for other words or numbers."""
    return f"{beat_id}-{_hash(text)[:_DIGITS]}"


def _hash(text: str) -> str:
    return hashlib.sha256(unicodedata.normalize("NFC", text).encode()).hexdigest()


class Transcript(BaseModel):
    """A take's words, and what must stay the same for them to be true."""

    words: str
    language: str
    is_stock: bool  # rather than in words from the lesson file
    cases: list[str]
    values: dict[str, str]


@dataclass(frozen=True)
class Take:
    """A sound file whose name is a beat's id and a hash of the words that were read.

    >>> Take.at(Path("loss.gap-9e1848.wav")).was_named_for("ŷ is 0.42.")
    True
    """

    path: Path
    beat_id: str
    hash: str

    @classmethod
    def at(cls, path: Path) -> Take | None:
        name = _NAME.fullmatch(path.name.lower())
        return cls(path, name[1], name[2]) if name and path.suffix.lower() in SUFFIXES else None

    @property
    def name(self) -> str:
        return f"{self.beat_id}-{self.hash}"

    @property
    def is_released(self) -> bool:
        """Whether version 0.1 named it."""
        return len(self.hash) == _RELEASED_DIGITS

    def was_named_for(self, text: str) -> bool:
        return _hash(text).startswith(self.hash)

    @property
    def transcript_file(self) -> Path:
        return self.path.with_name(f"{self.name}.toml")

    def transcript(self) -> Transcript | None:
        try:
            content = self.transcript_file.read_text("utf-8-sig")
            return Transcript.model_validate(tomllib.loads(content))
        except FileNotFoundError:
            return None
        except ValueError:
            raise InputError(
                f"{self.transcript_file} should hold the words of the recording beside it, but "
                "can't be read. Undo the last change to it, or delete it."
            ) from None

    def write(self, transcript: Transcript) -> None:
        with atomic_write(self.transcript_file) as draft:
            draft.write_text(tomlkit.dumps(transcript.model_dump()), "utf-8")
