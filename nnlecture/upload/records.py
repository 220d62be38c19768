"""What is kept between uploads, away from the output folder and the cache."""

import copy
import os
from pathlib import Path

from platformdirs import user_config_path
from pydantic import BaseModel, ValidationError

from nnlecture.cache import atomic_write
from nnlecture.errors import LectureError
from nnlecture.publish.youtube.listing import Listing


def private_folder() -> Path:
    chosen = os.environ.get("NNLECTURE_CONFIG")
    folder = (Path(chosen).expanduser() if chosen else user_config_path("nnlecture")) / "youtube"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def save_privately(path: Path, record: BaseModel) -> None:
    with atomic_write(path) as temporary:
        temporary.touch(mode=0o600)
        temporary.write_text(record.model_dump_json(indent=2), "utf-8")


class Upload(BaseModel):
    """How far one video has got. It is known by its bytes, so its folder may move or be remade."""

    digest: str
    folders: set[Path] = set()  # where it was sent from
    session: str | None = None  # the address that takes its chunks
    listing: Listing | None = None  # what the session was opened with
    last_chunk_sent: bool = False  # if so, YouTube may have posted it without our hearing back
    video_id: str | None = None
    has_captions: bool = False
    thumbnail_digest: str | None = None
    playlists: set[str] = set()  # those that it has been added to

    def is_listed_as(self, listing: Listing) -> bool:
        """The playlist aside, since a video can join one at any time."""
        return self.listing is not None and listing == copy.replace(
            self.listing, playlist=listing.playlist
        )

    @property
    def link(self) -> str:
        return f"https://youtu.be/{self.video_id}"

    def save(self) -> None:
        save_privately(private_folder() / f"upload-{self.digest}.json", self)

    def forget_session(self) -> None:
        self.session, self.last_chunk_sent = None, False
        self.save()


def past_uploads() -> dict[str, Upload]:
    """By digest, oldest first."""
    uploads = {}
    for path in sorted(private_folder().glob("upload-*.json"), key=os.path.getmtime):
        try:
            upload = Upload.model_validate_json(path.read_bytes())
        except ValidationError:
            raise LectureError(
                f"{path} is damaged. Delete it, but look in YouTube Studio before you upload: "
                "it was the only record that its video had been sent."
            ) from None
        uploads[upload.digest] = upload
    return uploads
