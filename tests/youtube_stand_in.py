"""A loopback server that plays Google's sign-in and YouTube's upload API, faults included."""

import json
import re
import secrets
from collections import defaultdict
from dataclasses import dataclass, field
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

UNIT = 262_144
SCOPE = "https://www.googleapis.com/auth/youtube.force-ssl"
ROUTES = {
    "/consent": "consent",
    "/token": "token",
    "/upload/youtube/v3/videos": "open",
    "/session": "chunk",
    "/upload/youtube/v3/captions": "captions",
    "/upload/youtube/v3/thumbnails/set": "thumbnail",
    "/youtube/v3/playlistItems": "playlist",
}


@dataclass
class Video:
    body: dict
    notifies: bool
    size: int
    data: bytes = b""
    captions: dict = field(default_factory=dict)
    thumbnail: bytes | None = None

    @property
    def privacy(self):
        return self.body.get("status", {}).get("privacyStatus", "public")


@dataclass
class Call:
    query: dict
    headers: dict
    body: bytes


def refusal(status, reason, message=None):
    error = {"code": status, "message": message or f"No: {reason}.", "errors": [{"reason": reason}]}
    return status, {"error": error}, {}


class YouTube(ThreadingHTTPServer):
    """`faults[kind]` lists what befalls the next calls of that kind, one each.

    A fault is None, or a function of the call and of the method that would have answered it.
    It returns the reply, or None to cut the connection.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.faults = defaultdict(list)
        self.calls = []
        self.video_bytes = 0
        self.sessions = {}
        self.videos = {}
        self.playlists = {"PLweek1": [], "PLweek2": []}
        self.refresh_tokens = set()
        self.access_tokens = set()

    def answer(self, kind, call):
        if kind == "chunk" and not call.body:
            kind = "status"
        if kind == "playlist" and not call.body:
            kind = "playlist_search"
        self.calls.append(kind)
        token = call.headers.get("Authorization", "").removeprefix("Bearer ")
        if kind not in ("consent", "token") and token not in self.access_tokens:
            return refusal(401, "authError")
        usual = getattr(self, f"on_{kind}")
        fault = self.faults[kind].pop(0) if self.faults[kind] else None
        return fault(call, usual) if fault else usual(call)

    def on_consent(self, call, **answer):
        assert call.query["scope"] == SCOPE and call.query["access_type"] == "offline"
        query = urlencode({"state": call.query["state"], **(answer or {"code": "agreed"})})
        return 302, {}, {"Location": f"{call.query['redirect_uri']}?{query}"}

    def on_token(self, call):
        form = dict(parse_qsl(call.body.decode()))
        reply = {"access_token": f"secret-{secrets.token_hex()}", "expires_in": 3600}
        if form.get("code") == "agreed":
            reply["refresh_token"] = f"secret-{secrets.token_hex()}"
            self.refresh_tokens.add(reply["refresh_token"])
        elif form.get("refresh_token") not in self.refresh_tokens:
            return 400, {"error": "invalid_grant"}, {}
        self.access_tokens.add(reply["access_token"])
        return 200, reply, {}

    def on_open(self, call):
        body = json.loads(call.body)
        if call.query["uploadType"] != "resumable" or set(body) - {*call.query["part"].split(",")}:
            return refusal(400, "unexpectedPart")
        name = secrets.token_hex(6)
        notifies = call.query.get("notifySubscribers") != "false"
        self.sessions[name] = Video(body, notifies, int(call.headers["X-Upload-Content-Length"]))
        return 200, {}, {"Location": f"{self.url}session?upload_id=secret-{name}"}

    def on_status(self, call):
        name = call.query["upload_id"].removeprefix("secret-")
        video = self.sessions.get(name)
        if video is None:
            return refusal(404, "notFound")
        if len(video.data) < video.size:
            return 308, {}, {"Range": f"bytes=0-{len(video.data) - 1}"} if video.data else {}
        self.videos[name] = video
        return 201, {"id": name, "status": {"privacyStatus": video.privacy}}, {}

    def on_chunk(self, call, keep=None):
        self.video_bytes += len(call.body)
        if video := self.sessions.get(call.query["upload_id"].removeprefix("secret-")):
            first, last, size = map(int, re.findall(r"\d+", call.headers["Content-Range"]))
            whole_units = len(call.body) % UNIT == 0 or last + 1 == size
            described = (last + 1 - first, size) == (len(call.body), video.size)
            if first > len(video.data) or not whole_units or not described:
                return refusal(400, "badContentRange")
            video.data += call.body[len(video.data) - first : keep]
        return self.on_status(call)

    def on_captions(self, call):
        head = f"Content-Type: {call.headers['Content-Type']}\n\n".encode()
        described, text = message_from_bytes(head + call.body).get_payload()
        track = json.loads(described.get_payload())["snippet"]
        if track["videoId"] not in self.videos:
            return refusal(404, "videoNotFound")
        captions = self.videos[track["videoId"]].captions
        if (track["language"], track["name"]) in captions:
            return refusal(409, "captionExists")
        captions[track["language"], track["name"]] = text.get_payload(decode=True)
        return 200, {}, {}

    def on_thumbnail(self, call):
        self.videos[call.query["videoId"]].thumbnail = call.body
        return 200, {}, {}

    def on_playlist_search(self, call):
        listed = self.playlists.get(call.query["playlistId"])
        if listed is None:
            return refusal(404, "playlistNotFound")
        return 200, {"items": [{"id": "item"} for v in listed if v == call.query["videoId"]]}, {}

    def on_playlist(self, call):
        item = json.loads(call.body)["snippet"]
        assert call.query["part"] == "snippet" and item["resourceId"]["kind"] == "youtube#video"
        self.playlists[item["playlistId"]].append(item["resourceId"]["videoId"])
        return 200, {}, {}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def respond(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        call = Call(dict(parse_qsl(url.query)), self.headers, body)
        reply = self.server.answer(ROUTES[url.path], call)
        if reply is None:
            self.close_connection = True
            return
        status, content, headers = reply
        payload = json.dumps(content).encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(payload)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)

    do_GET = do_POST = do_PUT = respond

    def log_message(self, *_):
        pass
