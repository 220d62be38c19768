"""Sending the video in chunks, so that it can go on after any failure and is posted only once."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from googleapiclient.errors import HttpError
from googleapiclient.http import MediaIoBaseUpload

from nnlecture.errors import LectureError
from nnlecture.upload.bundle import Bundle
from nnlecture.upload.records import Upload
from nnlecture.upload.service import may_pass, patiently

CHUNK_BYTES = 16 * 262_144  # YouTube takes multiples of 256 KiB
SESSIONS = 3  # opened or resumed in one run
STALLS = 10  # replies in a row that show no progress
INCOMPLETE = 308


class _StartAgainError(Exception):
    """The session is of no more use, and has posted nothing."""


class _Chunks(MediaIoBaseUpload):  # type: ignore[misc]
    """The client opens a session and sends a chunk in one call. This lets us act in between."""

    def __init__(self, file: BinaryIO, before_chunk: Callable[[bool], None]) -> None:
        super().__init__(file, "video/mp4", chunksize=CHUNK_BYTES, resumable=True)
        self._before_chunk = before_chunk

    def has_stream(self) -> bool:
        return False  # when httplib2 reconnects it can resend bytes, but not a stream

    def getbytes(self, begin: int, length: int) -> Any:
        self._before_chunk(begin + length >= self.size())
        return super().getbytes(begin, length)


@dataclass
class VideoSender:
    youtube: Any
    bundle: Bundle
    file: BinaryIO
    upload: Upload
    on_progress: Callable[[int], None]  # told how many bytes YouTube has
    may_repeat: bool  # whether to start again even if the video may have been posted
    _has_place: bool = field(init=False)  # whether the request knows where to go on

    def send(self) -> dict[str, Any]:
        """YouTube's account of the posted video."""
        for _ in range(SESSIONS):
            try:
                return self._send_chunks(self._request())
            except _StartAgainError:
                self.upload.forget_session()
        raise LectureError("YouTube keeps dropping the upload. Run the same command later.")

    def _request(self) -> Any:
        request = self.youtube.videos().insert(
            part="snippet,status",
            body=self.bundle.body,
            notifySubscribers=self.bundle.listing.notify_subscribers,
            media_body=_Chunks(self.file, lambda last: self._record(request.resumable_uri, last)),
        )
        request.resumable_uri = self.upload.session
        self._has_place = not self.upload.session
        return request

    def _find_place(self, request: Any) -> Any:
        """Ask how much of an earlier run's session arrived. Gives the video, if all of it did."""
        asking = {"Content-Range": f"bytes */{request.resumable.size()}", "Content-Length": "0"}
        reply, content = request.http.request(request.resumable_uri, "PUT", headers=asking)
        if reply.status != INCOMPLETE:
            return request.postproc(reply, content)  # raises HttpError for a refusal
        if "range" in reply:
            request.resumable_progress = int(reply["range"].partition("-")[2]) + 1
        self._has_place = True
        return None

    def _record(self, session: str, is_last_chunk: bool) -> None:
        if self.upload.session and not self.upload.is_listed_as(self.bundle.listing):
            raise _StartAgainError  # or it would be posted with the earlier title or privacy
        self.upload.session, self.upload.listing = session, self.bundle.listing
        self.upload.last_chunk_sent = is_last_chunk
        self.upload.save()

    def _send_chunks(self, request: Any) -> dict[str, Any]:
        furthest = stalls = 0
        while stalls < STALLS:
            video: dict[str, Any] | None = patiently(lambda: self._send_chunk(request))
            if video:
                return video
            self.upload.last_chunk_sent = False  # YouTube has just asked for more
            self.on_progress(request.resumable_progress)
            stalls = 0 if request.resumable_progress > furthest else stalls + 1
            furthest = max(furthest, request.resumable_progress)
        raise _StartAgainError

    def _send_chunk(self, request: Any) -> Any:
        may_be_posted = self.upload.last_chunk_sent
        try:
            return request.next_chunk()[1] if self._has_place else self._find_place(request)
        except HttpError as error:
            if may_pass(error) or error.status_code == 401 or not self.upload.session:
                raise
            if may_be_posted and not self.may_repeat:
                raise LectureError(
                    "An earlier try sent all of this video, and YouTube no longer says whether it "
                    "was posted. Look in YouTube Studio, and if it is not there, add --again."
                ) from None
            if error.status_code in (404, 410):
                raise _StartAgainError from None
            self.upload.forget_session()  # it would give the same refusal for ever
            raise
