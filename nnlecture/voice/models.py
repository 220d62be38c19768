"""Finds a voice's files: on disk, or on the Hugging Face hub, which is asked on first use."""

import re
import sys
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from nnlecture.cache import digest_of
from nnlecture.errors import InputError, LectureError, suggestion

# Each is pinned to a commit, so that a name always means the same sound.
PIPER = "rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413"
KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX", "1939ad2a8e416c0acfeecc08a694d14ef25f2231"
TESTED_VOICES = (
    *("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high"),
    *("af_heart", "ef_dora", "ff_siwis", "hf_alpha"),
)
_PIPER_NAME = re.compile(r"(([a-z]+)_[A-Z]+)-(\w+)-(x_low|low|medium|high)")
_KOKORO_NAME = re.compile(r"([abefhip])[fm]_[a-z]+")
# A Kokoro voice's first letter, and espeak's name for what it speaks.
_ACCENTS = {"a": "en-us", "b": "en", "e": "es", "f": "fr", "h": "hi", "i": "it", "p": "pt-br"}


@dataclass(frozen=True)
class OwnFile:
    path: Path

    @property
    def identity(self) -> str:
        """Read once a process, and again if the file has changed, as it may under --watch."""
        status = self.path.stat()
        return _digest_as_of(self.path, status.st_mtime_ns, status.st_size)

    @property
    def mend(self) -> str:
        return f"Replace {self.path}."

    def fetch(self) -> Path:
        return self.path


@dataclass(frozen=True)
class HubFile:
    repository: str
    revision: str
    name: str

    @property
    def identity(self) -> str:
        return f"{self.repository}/{self.revision}/{self.name}"

    @property
    def mend(self) -> str:
        command = f"hf download {self.repository} {self.name} --revision {self.revision}"
        return f"Run `{command} --force-download`."

    def fetch(self) -> Path:
        # Imported here, since sentences that are cached have no use for them.
        from huggingface_hub import errors, hf_hub_download, try_to_load_from_cache

        cached = try_to_load_from_cache(self.repository, self.name, revision=self.revision)
        if isinstance(cached, str):  # asking to download it would send a request even so
            return Path(cached)
        if self.name.endswith(".onnx"):
            print("Downloading the voice, which is needed only once.", file=sys.stderr)
        try:
            return Path(hf_hub_download(self.repository, self.name, revision=self.revision))
        except errors.RemoteEntryNotFoundError:
            raise _unknown_voice(Path(self.name).name.partition(".")[0]) from None
        except Exception as error:  # the hub passes on whatever its HTTP client or the disk raises
            raise LectureError(
                f"The voice's file {self.name} could not be downloaded from huggingface.co/"
                f"{self.repository} ({type(error).__name__}). Check the connection and the free "
                "disk space and try again, or render without sound by adding --no-voice."
            ) from error


type File = OwnFile | HubFile


@dataclass(frozen=True)
class Model:
    """The files of a voice. Nothing is downloaded until one is fetched.

    >>> find_model("af_heart").style.name
    'voices/af_heart.bin'
    """

    network: File
    config: File
    style: File | None = None  # Kokoro's voices share one network, and differ only in this
    accent: str | None = None  # such as "en-us", where the voice's name gives it

    @property
    def files(self) -> list[File]:
        """The smallest first, so that a wrong name is found before a long download."""
        return [file for file in (self.style, self.config, self.network) if file]

    @property
    def own_files(self) -> list[Path]:
        return [file.path for file in self.files if isinstance(file, OwnFile)]

    def fetch(self) -> None:
        for file in self.files:
            file.fetch()


def find_model(name: str) -> Model:
    """The voice that `voice.name` gives: a Piper or a Kokoro voice, by name or by path."""
    if name.endswith(".onnx"):
        what = "A Piper voice is a .onnx file with its .onnx.json beside it."
        return Model(_own(Path(name), what), _own(Path(f"{name}.json"), what))
    if name.endswith(".bin"):
        style = _own(Path(name), "A Kokoro voice is a .bin file.")
        # The shared files may lie beside it, or as they do on the hub.
        return _kokoro(style, style.path.stem, [style.path.parent, style.path.parent.parent])
    if _KOKORO_NAME.fullmatch(name):
        return _kokoro(HubFile(*KOKORO, f"voices/{name}.bin"), name, [])
    if parts := _PIPER_NAME.fullmatch(name):
        locale, language, speaker, quality = parts.groups()
        file = f"{language}/{locale}/{speaker}/{quality}/{name}.onnx"
        return Model(HubFile(*PIPER, file), HubFile(*PIPER, f"{file}.json"), accent=language)
    if not name:
        raise InputError(
            "This language has no synthetic voice. Name one in voice.name, record every line "
            "(voice.recordings), or add --no-voice for captions alone."
        )
    raise _unknown_voice(name)


def _kokoro(style: File, name: str, folders: list[Path]) -> Model:
    network = _first_of([f / n for f in folders for n in ("model.onnx", "onnx/model.onnx")])
    config = network and _first_of([folder / "tokenizer.json" for folder in folders])
    parts = _KOKORO_NAME.fullmatch(name)
    return Model(
        network or HubFile(*KOKORO, "onnx/model.onnx"),
        config or HubFile(*KOKORO, "tokenizer.json"),
        style,
        _ACCENTS[parts[1]] if parts else None,
    )


def _first_of(paths: list[Path]) -> OwnFile | None:
    return next((OwnFile(path) for path in paths if path.is_file()), None)


def _own(path: Path, what: str) -> OwnFile:
    if not path.is_file():
        raise InputError(f"voice.name: there is no file {path}. {what}")
    return OwnFile(path)


@lru_cache
def _digest_as_of(path: Path, _modified: int, _size: int) -> str:
    return digest_of(path)


def _unknown_voice(name: str) -> InputError:
    return InputError(
        f'voice.name: there is no voice "{name}".{suggestion(name, TESTED_VOICES)} '
        f"Give a name from huggingface.co/{PIPER[0]} or huggingface.co/{KOKORO[0]}, "
        "or the path of a .onnx or .bin file."
    )
