"""Calling YouTube: the client, waiting out passing failures, and plain words for the rest."""

import json
import os
import time
from collections.abc import Callable
from http.client import HTTPException
from typing import Any

from google.auth.exceptions import RefreshError, TransportError
from google.auth.transport.requests import AuthorizedSession
from google.oauth2.credentials import Credentials
from googleapiclient.discovery import build_from_document
from googleapiclient.discovery_cache import get_static_doc
from googleapiclient.errors import HttpError
from httplib2 import HttpLib2Error, Response

from nnlecture.upload.account import SIGN_IN

PAUSES = (1, 2, 4, 8, 16, 32)  # seconds before each further try
TIMEOUT = 60  # seconds, as the client has it
FAILURES = (HttpError, RefreshError, TransportError, HttpLib2Error, HTTPException, OSError)

_GO_ON = "run the same command, without --again, to finish."
_TOO_FAST = {"rateLimitExceeded", "userRateLimitExceeded"}
_DAILY_UPLOADS = "uploads per day"  # in the message of a 429 whose reason says only "too fast"
_RENEWS = f"It renews at midnight Pacific Time; then {_GO_ON}"
_PLAYLIST = (
    "Set youtube.playlist to the ID of a playlist of this channel: what follows list= in its "
    f"address. Render again; then {_GO_ON}"
)
_ADVICE = {
    "quotaExceeded": f"Your project's YouTube quota for today is spent. {_RENEWS}",
    "dailyUploadsExceeded": f"Your project has reached YouTube's daily upload limit. {_RENEWS}",
    "playlistNotFound": f"YouTube has no such playlist. {_PLAYLIST}",
    "playlistItemsNotAccessible": f"This channel may not add to that playlist. {_PLAYLIST}",
    "uploadLimitExceeded": f"Your channel may post no more videos today. Tomorrow, {_GO_ON}",
    "youtubeSignupRequired": "This Google account has no YouTube channel. Create one first.",
    "accessNotConfigured": "Enable YouTube Data API v3 in the project of your OAuth client.",
    "videoNotFound": "This channel does not have that video. If you deleted it, or have signed "
    "in to another channel, post it anew with --again.",
}


def connect(credentials: Credentials) -> Any:
    description = json.loads(get_static_doc("youtube", "v3"))
    # The client's own `api_endpoint` option would keep https for uploads.
    description["rootUrl"] = os.environ.get("NNLECTURE_YOUTUBE_API", description["rootUrl"])
    return build_from_document(description, credentials=credentials)


def patiently[Result](call: Callable[[], Result]) -> Result:
    """The client's `num_retries` would resend a chunk without asking how much had arrived."""
    for pause in PAUSES:
        try:
            return call()
        except FAILURES as failure:
            if not may_pass(failure):
                raise
            time.sleep(pause)
    return call()


def execute_once(request: Any) -> Any:
    """For what must not happen twice: the client's httplib2 resends when a reply is cut off."""
    with AuthorizedSession(request.http.credentials) as session:
        reply = session.request(
            request.method, request.uri, request.body, request.headers, timeout=TIMEOUT
        )
    return request.postproc(Response({"status": reply.status_code}), reply.content)


def may_pass(failure: Exception) -> bool:
    if isinstance(failure, HttpError):
        reason = reason_of(failure)
        is_busy = failure.status_code in (429, 500, 502, 503, 504) or reason in _TOO_FAST
        return is_busy and reason not in _ADVICE
    return failure.retryable if isinstance(failure, RefreshError) else True


def reason_of(error: HttpError) -> str:
    """YouTube's name for the error, such as "quotaExceeded"; or ours, where it has none."""
    if _DAILY_UPLOADS in str(error.reason).lower():
        return "dailyUploadsExceeded"
    try:
        return str(json.loads(error.content)["error"]["errors"][0]["reason"])
    except ValueError, LookupError, TypeError:  # a proxy's error page, say
        return ""


def explain(failure: Exception) -> str:
    """The failure's own text is not shown, since it holds the address of the upload session."""
    if may_pass(failure):
        return f"YouTube cannot be reached, or is too busy. Later, {_GO_ON}"
    if isinstance(failure, HttpError):
        if reason_of(failure) in _ADVICE:
            return _ADVICE[reason_of(failure)]
        if failure.status_code != 401:
            return f"YouTube refused the request ({failure.status_code}): {failure.reason}"
    return (
        "Your YouTube sign-in has expired or was withdrawn; while an OAuth client is in testing, "
        f"one lasts 7 days. {SIGN_IN}"
    )
