"""A beat's words as the script has them, and the cues that its animations wait for."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from nnlecture.script.catalogue import Catalogue

CUE = re.compile(r"\[([a-z][a-z-]*)\]")
USUAL, OTHER = "say", "other"  # the only case of a simple beat; the case for a name with none


@dataclass(frozen=True)
class Cued:
    """A template, and how far into it each cue falls.

    >>> Cued.of("So [move]it rises.")
    Cued(template='So it rises.', cues={'move': 3})
    """

    template: str
    cues: dict[str, int]

    @classmethod
    def of(cls, marked: str, known: Collection[str] | None = None) -> Cued:
        """With `known`, any other word in square brackets is text."""
        template, cues, end = "", {}, 0
        for found in CUE.finditer(marked):
            if known is None or found[1] in known:
                template += marked[end : found.start()]
                cues[found[1]], end = len(template), found.end()
        return cls(template + marked[end:], cues)


@dataclass(frozen=True)
class StockLine:
    cases: list[str]
    spoken: Cued
    paper: str | None  # the template for print, where that differs


def stock_line(
    script: Catalogue, beat_id: str, cases: Sequence[str], values: Mapping[str, object]
) -> StockLine:
    """The sentences of these cases, in turn. A cue of a case that is not said falls at the end."""
    table = script.entry_for(beat_id)
    entries = script.table(table)
    said = [
        OTHER if case not in entries and OTHER in entries else case for case in cases or [USUAL]
    ]

    def joined(names: Sequence[str]) -> Cued:
        templates = (script.template(f"{table}.{name}", values) for name in names)
        return Cued.of(" ".join(filter(None, templates)))

    spoken = joined(said)
    unsaid = {cue: len(spoken.template) for text in entries.values() for cue in CUE.findall(text)}
    printed = [f"paper.{case}" if f"paper.{case}" in entries else case for case in said]
    paper = entries.get("paper", None if printed == said else joined(printed).template)
    return StockLine(said, Cued(spoken.template, unsaid | spoken.cues), paper)
