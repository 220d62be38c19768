"""What an output folder has for YouTube."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from nnlecture.errors import InputError
from nnlecture.publish.youtube.listing import Listing, listing
from nnlecture.timeline import Timeline

FILES = ("lecture.mp4", "lecture.srt", "description.txt", "thumbnail.png", "timeline.json")


def _has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


@dataclass(frozen=True)
class Bundle:
    folder: Path
    listing: Listing
    seconds: float
    captions: bytes
    thumbnail: bytes

    @classmethod
    def read(cls, folder: Path, privacy: str | None = None) -> Bundle:
        if missing := [name for name in FILES if not _has_content(folder / name)]:
            raise InputError(
                f"{folder}: no {', '.join(missing)} here. "
                "Give the folder that `nnlecture render` wrote a whole lecture into."
            )
        try:
            timeline = Timeline.model_validate_json((folder / "timeline.json").read_bytes())
        except ValidationError:
            raise InputError(
                f"{folder / 'timeline.json'} is damaged or from another version. "
                "Delete it and render again."
            ) from None
        try:
            listed = listing(timeline, (folder / "description.txt").read_text("utf-8-sig"))
        except UnicodeDecodeError:
            raise InputError(f"{folder / 'description.txt'}: save it as UTF-8.") from None
        return cls(
            folder.resolve(),
            replace(listed, privacy=privacy or listed.privacy),
            timeline.frames / timeline.fps,
            (folder / "lecture.srt").read_bytes(),
            (folder / "thumbnail.png").read_bytes(),
        )

    @property
    def video(self) -> Path:
        return self.folder / "lecture.mp4"

    @property
    def body(self) -> dict[str, Any]:
        """The body of the `videos.insert` request."""
        return {
            "snippet": {
                "title": self.listing.title,
                "description": self.listing.description,
                "tags": self.listing.tags,
                "categoryId": str(self.listing.category),
                "defaultLanguage": self.listing.language,
                "defaultAudioLanguage": self.listing.language,
            },
            "status": {
                "privacyStatus": self.listing.privacy,  # left out, it would mean public
                "selfDeclaredMadeForKids": self.listing.made_for_kids,
            },
        }
