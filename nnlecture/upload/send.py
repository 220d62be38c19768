"""One run of the upload: whichever of video, captions, thumbnail and playlist is still to do."""

import hashlib
import sys
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout
from googleapiclient.errors import HttpError
from googleapiclient.http import MediaIoBaseUpload
from rich.console import Console
from rich.progress import DownloadColumn, Progress

from nnlecture.errors import InputError, LectureError
from nnlecture.upload.account import sign_in, stored_credentials
from nnlecture.upload.bundle import Bundle
from nnlecture.upload.records import Upload, past_uploads, private_folder
from nnlecture.upload.service import FAILURES, connect, execute_once, explain, patiently, reason_of
from nnlecture.upload.video import VideoSender

UNVERIFIED_SECONDS = 15 * 60
VERIFY = "Verify the channel at https://www.youtube.com/verify"


def send(bundle: Bundle, client_file: Path | None = None, again: bool = False) -> str:
    """Give the video's link. With `again`, post it even if it or an earlier version is up."""
    if client_file:
        sign_in(client_file)
    # The video stays open from here on, so that a render cannot swap it half way.
    with connect(stored_credentials()) as youtube, bundle.video.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
        try:
            lock = FileLock(private_folder() / f"{digest}.lock").acquire(timeout=0)
        except Timeout:
            raise LectureError(f"{bundle.video} is being uploaded by another process.") from None
        with lock:
            upload = _upload_of(digest, bundle, again)
            try:
                if not upload.video_id:
                    _post_video(youtube, bundle, file, upload, again)
                _add_captions(youtube, bundle, upload)
                _set_thumbnail(youtube, bundle, upload)
                _add_to_playlist(youtube, bundle.listing.playlist, upload)
            except FAILURES as failure:
                posted = f"The video is posted at {upload.link}\n" if upload.video_id else ""
                raise LectureError(posted + explain(failure)) from None
    if not upload.is_listed_as(bundle.listing):
        _tell("It was posted with another title, description or privacy: use YouTube Studio.")
    return upload.link


def _upload_of(digest: str, bundle: Bundle, again: bool) -> Upload:
    past = past_uploads()
    upload = past.get(digest)
    if upload is None and not again:
        _refuse_new_version(bundle, list(past.values()))
    if upload is None or (again and upload.video_id):
        upload = Upload(digest=digest)
    if upload.video_id:
        _tell("This video is already on YouTube.")
    upload.folders.add(bundle.folder)
    return upload


def _refuse_new_version(bundle: Bundle, past: list[Upload]) -> None:
    for upload in reversed(past):
        if bundle.folder in upload.folders and (upload.video_id or upload.last_chunk_sent):
            where = upload.link if upload.video_id else "see YouTube Studio"
            raise InputError(
                f"{bundle.video} has changed since it was sent to YouTube ({where}), where a "
                "video cannot be replaced. Add --again to post this one beside it."
            )


def _post_video(youtube: Any, bundle: Bundle, file: BinaryIO, upload: Upload, again: bool) -> None:
    if bundle.seconds > UNVERIFIED_SECONDS:
        _tell(f"YouTube rejects videos over 15 minutes from an unverified channel. {VERIFY}")
    size = bundle.video.stat().st_size
    columns = (*Progress.get_default_columns(), DownloadColumn())
    with Progress(*columns, console=Console(stderr=True)) as progress:
        bar = progress.add_task("Uploading", total=size)
        video = VideoSender(
            youtube, bundle, file, upload, lambda sent: progress.update(bar, completed=sent), again
        ).send()
        upload.video_id = video["id"]
        upload.forget_session()
        progress.update(bar, completed=size)
    _tell(f"Posted as {video['status']['privacyStatus']}.")


def _add_captions(youtube: Any, bundle: Bundle, upload: Upload) -> None:
    if upload.has_captions:
        return
    track = {"videoId": upload.video_id, "language": bundle.listing.language, "name": "Narration"}
    request = youtube.captions().insert(
        part="snippet",
        body={"snippet": track},
        media_body=MediaIoBaseUpload(BytesIO(bundle.captions), "application/octet-stream"),
    )
    try:
        patiently(request.execute)
    except HttpError as error:
        if error.status_code != 409:  # which says that an earlier try arrived after all
            raise
    upload.has_captions = True
    upload.save()


def _set_thumbnail(youtube: Any, bundle: Bundle, upload: Upload) -> None:
    digest = hashlib.sha256(bundle.thumbnail).hexdigest()
    if upload.thumbnail_digest == digest:
        return
    image = MediaIoBaseUpload(BytesIO(bundle.thumbnail), "image/png")
    try:
        patiently(youtube.thumbnails().set(videoId=upload.video_id, media_body=image).execute)
    except HttpError as error:
        if error.status_code != 403 or reason_of(error) == "quotaExceeded":
            raise
        _tell(f"Only a verified channel can set a thumbnail. {VERIFY} and run this again.")
    else:
        upload.thumbnail_digest = digest
        upload.save()


def _add_to_playlist(youtube: Any, playlist: str | None, upload: Upload) -> None:
    if not playlist or playlist in upload.playlists:
        return
    items = youtube.playlistItems()

    def add() -> None:
        # A playlist takes the same video twice, and an earlier try may have arrived unanswered.
        found = items.list(part="id", playlistId=playlist, videoId=upload.video_id).execute()
        if not found.get("items"):
            video = {"kind": "youtube#video", "videoId": upload.video_id}
            item = {"playlistId": playlist, "resourceId": video}
            execute_once(items.insert(part="snippet", body={"snippet": item}))

    patiently(add)
    upload.playlists.add(playlist)
    upload.save()


def _tell(note: str) -> None:
    print(note, file=sys.stderr)
