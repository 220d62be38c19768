"""One formula turning into another, term by term."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from manim import VMobject

from nnlecture.maths.expression import NUMBER
from nnlecture.stage.flights import Flights
from nnlecture.stage.layout import Box, Depth
from nnlecture.stage.motion import Drive, Look, Span, Track, leaves, spans
from nnlecture.stage.text import Piece

# Where a named number already stands on screen, if it does.
Locator = Callable[[str], Box | None]


def flight(thing: VMobject, origin: Box, span: Span = (0, 1)) -> list[Track]:
    """It sets out in one piece from `origin`, at the size of what stands there."""
    box = Box.of(thing)
    size, away = min(1.5, max(0.3, origin.height / box.height)), origin.centre - box.centre
    tint = (span[0], span[0] + 0.15 * (span[1] - span[0]))
    return [
        Track(leaf, look.scaled(size, box.centre).moved(away).faded(), look, span, tint)
        for leaf in leaves([thing])
        for look in [Look.of(leaf)]
    ]


def fly(things: Sequence[VMobject], origins: Sequence[Box], run_time: float = 1.2) -> Drive:
    flights = zip(things, origins, spans(len(things), 0.4), strict=True)
    return Flights([flight(*each) for each in flights], run_time)


def ghost(piece: VMobject) -> VMobject:
    double = VMobject(z_index=Depth.TEXT)
    Look.of(piece).dress(double)
    return double


def morph(
    old: Sequence[Piece],
    new: Sequence[Piece],
    keep: bool = False,
    find: Locator = lambda name: None,
    lag: float = 0,
    run_time: float = 1.3,
) -> Drive:
    """Like terms slide into place, and numbers that `find` knows fly in.

    `keep` spares `old`, and `lag` staggers the terms.
    """
    origins = {p: box for p in new if p.key.endswith(NUMBER) and (box := find(p.subject))}
    partners = _partners(old, new)
    origins = {
        p: box for p, box in origins.items() if p not in partners or partners[p].key != p.key
    }
    slides = [(0, 0.4)] * len(new) if origins else spans(len(new), lag)
    flights = dict(zip(origins, spans(len(origins), 0.45), strict=True))
    convoys: list[list[Track]] = []
    ghosts: list[VMobject] = []
    for piece, slide in zip(new, slides, strict=True):
        look, partner = Look.of(piece), partners.get(piece)
        start, end = (0.15 + 0.85 * t for t in flights.get(piece, (0, 1)))
        if piece in flights:
            convoys.append(flight(piece, origins[piece], (start, end)))
        if partner is None:
            if piece not in flights:
                convoys.append([Track(piece, look.faded(), look, (sum(slide) / 2, slide[1]))])
            continue
        before = Look.of(partner)
        if partner.drawing == piece.drawing and piece not in flights:
            convoys.append([Track(piece, replace(before, width=look.width), look, slide)])
            continue
        # The old term travels to the new one's place, and gives way to it there.
        travel = Box.of(piece).centre - Box.of(partner).centre
        handover = (end - 0.3, end - 0.16) if piece in flights else (0.3, 0.5)
        ghosts.append(ghost(partner))
        convoys.append([Track(ghosts[-1], before, before.moved(travel).faded(), slide, handover)])
        if piece not in flights:
            convoys[-1].append(Track(piece, look.faded().moved(-travel), look, slide, (0.5, 0.7)))
    if not keep:
        followed = set(partners.values())
        for piece in old:
            before = Look.of(piece)
            start_look = before.faded() if piece in followed else before
            before.faded().dress(piece)
            convoys.append(
                [Track(piece, start_look, before.faded(), (0, 0.16 if origins else 0.25))]
            )
    return Flights(convoys, run_time, [*ghosts, *([] if keep else old)])


def _partners(old: Sequence[Piece], new: Sequence[Piece]) -> dict[Piece, Piece]:
    """For each new piece, the old one that it comes from: in order where it can, else by name."""

    def identities(pieces: Sequence[Piece]) -> list[str | int]:
        return [piece.subject or piece.drawing for piece in pieces]

    by_name = {piece.subject: piece for piece in old if piece.key}
    partners = {piece: by_name[piece.subject] for piece in new if piece.subject in by_name}
    matcher = SequenceMatcher(None, identities(old), identities(new), autojunk=False)
    for start, to, length in matcher.get_matching_blocks():
        partners.update(zip(new[to : to + length], old[start : start + length], strict=True))
    return partners
