"""What the index page and the marking table say of each variant."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from nnlecture import publish
from nnlecture.batch.variants import Variant
from nnlecture.cache import Entry, key_of
from nnlecture.engine import outline
from nnlecture.lesson import Lesson
from nnlecture.publish.summary import verdict

CURVE_POINTS = 120
FILE = "summary.json"


class Summary(BaseModel):
    curve: list[tuple[int, float]]  # epoch and mean loss
    verdict: str
    notes: list[str]
    answers: dict[str, str]


@dataclass(frozen=True)
class Outcome:
    variant: Variant
    summary: Summary | None = None  # None if it failed
    failure: str = ""
    was_done: bool = False  # by an earlier run


def summary_of(lesson: Lesson, software: str) -> Summary:
    """Cached, so that a run with nothing to make trains nothing either."""

    def write(folder: Path) -> None:
        summary = Summary(
            curve=outline(lesson.training.history, CURVE_POINTS),
            verdict=verdict(lesson),
            notes=lesson.notes(),
            answers=publish.answers_of(lesson),
        )
        (folder / FILE).write_text(summary.model_dump_json(), "utf-8")

    key = key_of(lesson.fingerprint(), lesson.data.notes, software)
    return Summary.model_validate_json((Entry.of("summaries", key).get(write) / FILE).read_bytes())


def remarks_on(outcomes: list[Outcome], is_class: bool, notes_on_page: bool) -> Iterator[str]:
    summaries = [outcome.summary for outcome in outcomes if outcome.summary]
    if not notes_on_page:
        yield from _notes_with_names(outcomes)
    elif noted := sum(bool(summary.notes) for summary in summaries):
        yield f"the index page has notes on the data or the training of {noted} of the variants."
    distinct = len({tuple(summary.answers.items()) for summary in summaries})
    if is_class and distinct < len(summaries):
        yield (
            f"{len(summaries) - distinct} of the worksheets have the same answers as another. "
            "To set them apart, give each row its own seed, and the lesson no network.weights."
        )


def _notes_with_names(outcomes: list[Outcome]) -> Iterator[str]:
    """A note that many variants share is given once."""
    names_by_note = defaultdict(list)
    for outcome in outcomes:
        for note in outcome.summary.notes if outcome.summary else []:
            names_by_note[note].append(outcome.variant.name)
    return grouped(names_by_note)


def grouped(names_by_message: Mapping[str, list[str]]) -> Iterator[str]:
    for message, (first, *others) in names_by_message.items():
        yield f"{first}{f' and {len(others)} more' if others else ''}: {message}"
