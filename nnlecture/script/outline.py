"""Which scenes and beats a lecture has. Cards, chapters, class material and the cache follow it."""

import re
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from nnlecture.script.catalogue import Catalogue

TITLE_CARD, CLOSING_CARD = "inputs.title", "training-over-time.closing"
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")


@dataclass(frozen=True)
class Chapter:
    """A scene, named without importing Manim.

    The slug "weighted-sum" is the class WeightedSum, in scenes/weighted_sum.py.
    """

    slug: str
    title: str

    @classmethod
    def named_after(cls, scene: type, **more: Any) -> Chapter:
        words = _WORD_START.sub(" ", scene.__name__)
        return cls(words.replace(" ", "-").lower(), words, **more)

    @property
    def class_name(self) -> str:
        return self.slug.title().replace("-", "")

    def scene_class(self) -> Any:
        module = import_module(f"nnlecture.scenes.{self.slug.replace('-', '_')}")
        return getattr(module, self.class_name)


@dataclass(frozen=True)
class AddedBeat:
    """A beat of the lecturer's own."""

    id: str
    after: str
    say: str
    formula: str | None = None
    image: bytes | None = None


@dataclass(frozen=True)
class Outline:
    """The scenes that play, the beats that are cut from them, and those that are added.

    >>> outline = Outline.of(built_in("en"), skip=["hidden-outputs", "loss.curve"])
    >>> len(outline.chapters), outline.plays("loss.curve")
    (7, False)
    """

    chapters: tuple[Chapter, ...]
    skipped: tuple[str, ...]  # beats
    added: tuple[AddedBeat, ...]
    questions: bool
    cards: dict[str, str]  # the scene that plays each card

    @classmethod
    def of(
        cls,
        script: Catalogue,
        skip: tuple[str, ...] = (),
        added: tuple[AddedBeat, ...] = (),
        questions: bool = True,
    ) -> Outline:
        chapters = tuple(chapter for chapter in chapters_of(script) if chapter.slug not in skip)
        cards = {TITLE_CARD: chapters[0].slug, CLOSING_CARD: chapters[-1].slug}
        return cls(chapters, tuple(name for name in skip if "." in name), added, questions, cards)

    def plays(self, beat_id: str) -> bool:
        return beat_id not in self.skipped

    def added_after(self, beat_id: str) -> list[AddedBeat]:
        return [beat for beat in self.added if beat.after == beat_id]

    def scene_of(self, beat_id: str) -> str:
        """A card moves to the first or the last scene that plays."""
        return self.cards.get(beat_id.partition("-added")[0]) or beat_id.partition(".")[0]

    def part_for(self, chapter: Chapter) -> Outline:
        """Only what concerns this scene."""
        slug = chapter.slug
        return replace(
            self,
            chapters=(chapter,),
            skipped=tuple(beat for beat in self.skipped if self.scene_of(beat) == slug),
            added=tuple(beat for beat in self.added if self.scene_of(beat.after) == slug),
            cards={card: scene for card, scene in self.cards.items() if scene == slug},
        )


def chapters_of(script: Catalogue) -> tuple[Chapter, ...]:
    """Every scene that there is, in the order of the script's [scenes]."""
    return tuple(Chapter(*entry) for entry in script.table("scenes").items())
