"""What rendering writes down. Captions, chapters, the page and the upload only read it."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field


class Sentence(BaseModel):
    text: str  # as captions show it
    spoken: str  # as the voice gets it
    offset: float  # seconds from the start of its beat
    seconds: float
    # A clip that starts with this sentence. It lies in the cache, so it is never published.
    audio: Path | None = Field(default=None, exclude=True)
    # Seconds from its start to each word of `spoken`, where the voice tells.
    word_starts: list[float] = Field(default=[], exclude_if=lambda starts: not starts)


class Question(BaseModel):
    """What a "your turn" asks."""

    prompt: str
    choices: list[str]
    right: int  # an index into the choices
    why: str
    pause: int  # the frame at which the timer starts


class Beat(BaseModel):
    """A few sentences and what happens during them. Frames count from the start of the scene."""

    id: str
    start: int
    end: int  # the first frame after the beat; the one before it shows the settled picture
    template: str
    placeholders: dict[str, str]
    sentences: list[Sentence]
    formulas: list[str]  # plain LaTeX of the lines that the beat leaves on screen
    cases: list[str] = []  # the entries of the script that it says
    paper: str | None = None  # its words in print, where they differ
    question: Question | None = None

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


class SceneRecord(BaseModel):
    slug: str
    title: str
    start: int = 0  # its first frame in the lecture
    frames: int
    beats: list[Beat]


class Timeline(BaseModel):
    format: Literal[1] = 1
    fps: int
    width: int
    height: int
    voice: Literal["synthetic", "recorded", "mixed", "none"]
    lesson: dict[str, Any]  # the settings, with every default filled in
    scenes: list[SceneRecord]

    @property
    def frames(self) -> int:
        return sum(scene.frames for scene in self.scenes)
