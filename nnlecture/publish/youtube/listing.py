"""What YouTube is told about a lecture, and the limits that it sets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from nnlecture.errors import InputError
from nnlecture.lesson.settings import YouTubeSettings
from nnlecture.publish.plain import shortened, without_angles
from nnlecture.publish.youtube.description import DESCRIPTION_BYTES
from nnlecture.timeline import Timeline

TITLE_LENGTH = 100
TAGS_LENGTH = 500
SUMMARY_BYTES = DESCRIPTION_BYTES - 300  # the rest is for the list of chapters

_LANGUAGE_CODE = re.compile(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*")


@dataclass(frozen=True)
class Listing:
    title: str
    description: str
    tags: list[str]
    language: str
    privacy: str
    category: int
    made_for_kids: bool
    notify_subscribers: bool
    playlist: str | None = None


def listing(timeline: Timeline, description: str) -> Listing:
    """`description` is the text of description.txt, which the lecturer may have edited."""
    settings = timeline.lesson
    size = len(description.encode())
    _refuse(list(_faults("description.txt", description, size, DESCRIPTION_BYTES, "bytes")))
    title = settings["youtube"]["title"] or without_angles(settings["title"])
    derived = {"title": shortened(title, TITLE_LENGTH), "description": description}
    return Listing(**settings["youtube"] | derived)


def check_limits(youtube: YouTubeSettings) -> None:
    """Refuse what the lecturer wrote for YouTube if YouTube would. What we derive always fits."""
    title, summary, tags = youtube.title or "", youtube.description or "", youtube.tags
    # YouTube counts the commas between tags, and quotation marks round a tag with a space.
    tags_length = len(",".join(tags)) + 2 * sum(" " in tag for tag in tags)
    summary_size = len(summary.encode())
    _refuse(
        [
            *_faults("youtube.title", title, len(title), TITLE_LENGTH, "characters"),
            *_faults("youtube.description", summary, summary_size, SUMMARY_BYTES, "bytes"),
            *_faults("youtube.tags", "".join(tags), tags_length, TAGS_LENGTH, "characters"),
            *_language_faults(youtube.language),
        ]
    )


def _faults(name: str, text: str, size: int, limit: int, unit: str) -> Iterator[str]:
    if size > limit:
        yield f"{name} takes {size:,} {unit}, and YouTube leaves room for {limit:,}. Shorten it."
    if set(text) & set("<>"):
        yield f"{name} holds < or >, which YouTube refuses. Use words, or ‹ and ›."


def _language_faults(language: str) -> Iterator[str]:
    if not _LANGUAGE_CODE.fullmatch(language):
        yield f'youtube.language is "{language}". Give a language code, such as "en" or "en-GB".'


def _refuse(faults: list[str]) -> None:
    if faults:
        raise InputError("\n".join(faults))
