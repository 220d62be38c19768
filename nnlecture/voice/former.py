"""Stock lines as earlier releases worded them, so that recordings of them still play."""

import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path

from nnlecture.script.words import Words
from nnlecture.voice.recordings import Recordings


def as_recorded(
    folder: Path | None, beat_id: str, template: str, fill: Callable[[str], list[Words]]
) -> str:
    """The newest wording of a beat that has a recording, or else today's."""
    if beat_id not in _former_lines() or folder is None or not folder.is_dir():
        return template
    recordings = Recordings(folder)
    for wording in [template, *_former_lines()[beat_id]]:
        if recordings.find(beat_id, " ".join(sentence.text for sentence in fill(wording))):
            return wording
    return template


@cache
def _former_lines() -> dict[str, list[str]]:
    return tomllib.loads((files("nnlecture.assets") / "former_lines.toml").read_text("utf-8"))
