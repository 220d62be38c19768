"""A lecture as it is read rather than watched: each scene's words and formulas."""

import re
from dataclasses import dataclass

from nnlecture.maths import Derivation, WorkedStep
from nnlecture.publish.working import worked_sections
from nnlecture.timeline import SceneRecord, Timeline

# Such as "y = 1", or a bare sign between two pictures.
_LABEL = re.compile(r"[^=]* = -?[\d.]+(\{\\times\}10\^\{-?\d+\})?|\W*")
RECAP = "training-over-time.recap"
# These beats put up formulas that a later one speaks of.
_HELD_UNTIL = {"backward-pass.links": "backward-pass.product", "training-over-time.cycle": RECAP}
# These speak of every parameter, so the working that the video skips belongs with them.
_SUMMING_UP = ("backward-pass.all", "update.together")


@dataclass(frozen=True)
class Passage:
    scene: SceneRecord
    start: float  # seconds
    working: list[Derivation]  # the scene's part of the training step, in order
    beside: dict[str, list[str]]  # all its formulas, each under the beat that speaks of it

    @property
    def formulas(self) -> list[tuple[str, str]]:
        """The LaTeX of the working and then of the rest, each with the role that colours it."""
        roles = {line.latex: line.result.role for line in self.working}
        rest = [latex for shown in self.beside.values() for latex in shown if latex not in roles]
        return [*roles.items(), *((latex, "text") for latex in rest)]


def passages_of(step: WorkedStep, timeline: Timeline) -> list[Passage]:
    own = {beat.id for beat in step.lesson.outline.added}
    worked = {section.slug: section.derivations for section in worked_sections(step)}
    passages = []
    for scene in timeline.scenes:
        working = worked.get(scene.slug, [])
        beside = _on_screen(scene, working, own)
        _add_the_skipped(beside, working)
        passages.append(Passage(scene, scene.start / timeline.fps, working, beside))
    return passages


def _on_screen(
    scene: SceneRecord, working: list[Derivation], own: set[str]
) -> dict[str, list[str]]:
    """Each formula once, less the labels and what another line says in full.

    The `own` beats are the lecturer's, and keep theirs.
    """
    worked = [line.latex for line in working]
    everything = [*worked, *(latex for beat in scene.beats for latex in beat.formulas)]
    beside: dict[str, list[str]] = {beat.id: [] for beat in scene.beats}
    seen: set[str] = set()
    for beat in scene.beats:
        later = _HELD_UNTIL.get(beat.id, "")
        for latex in beat.formulas:
            is_begun = any(other.startswith(f"{latex} = ") for other in everything)
            is_needed = latex in worked or not (is_begun or _LABEL.fullmatch(latex))
            if beat.id in own or (is_needed and latex not in seen):
                beside.get(later, beside[beat.id]).append(latex)
            seen.add(latex)
    return beside


def _add_the_skipped(beside: dict[str, list[str]], working: list[Derivation]) -> None:
    """A line that the video skips goes before one that has its result or needs it, or else last."""
    worked = {line.latex for line in working}
    ends = [beat for beat, shown in beside.items() if beat in _SUMMING_UP or worked & set(shown)]
    on_screen = [(latex, shown) for shown in beside.values() for latex in shown]
    printed = {latex for latex, _ in on_screen}
    skipped = {line.result.name: line for line in working if line.latex not in printed}

    def lead_up_to(line: Derivation, shown: list[str]) -> None:
        for operand in line.operands:
            if needed := skipped.pop(operand.name, None):
                shown.insert(shown.index(line.latex), needed.latex)
                lead_up_to(needed, shown)

    for latex, shown in on_screen:
        for line in working:
            agrees = latex.startswith(f"{line.symbol} = ") and latex.endswith(f" = {line.answer}")
            if agrees and line.result.name in skipped:
                shown.insert(shown.index(latex), skipped.pop(line.result.name).latex)
            if line.latex in shown:
                lead_up_to(line, shown)
    for last in (ends or list(beside))[-1:]:
        beside[last] += [line.latex for line in skipped.values()]
