"""The real hub client against a stand-in on loopback, in a process with a cache of its own."""

import hashlib
import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from nnlecture.errors import InputError
from nnlecture.voice.models import find_model

NETWORK = bytes(range(256)) * 400
CONFIG = b'{"a": 1}'
# As `git hash-object` names it: the hub keeps small files in Git, and large ones by SHA-256.
CONFIG_HASH = "4a036f56bb619924ec4189bd84ed716c766971ae"
PUBLISHED = (
    "/en/en_US/john/medium/en_US-john-medium.onnx",
    "/af_heart.bin",
    "/onnx/model.onnx",
    "/tokenizer",
)
FIND = """
import sys
from nnlecture.errors import LectureError
from nnlecture.voice.models import find_model
try:
    model = find_model(sys.argv[1])
    model.fetch()
    print(model.network.fetch())
except LectureError as error:
    print(error.exit_status, error)
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.path)
        is_config = self.path.endswith(".json")
        content = CONFIG if is_config else NETWORK
        exists = self.path.removesuffix(".json").endswith(PUBLISHED)
        self.send_response(200 if exists else 404)
        if not exists:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.send_header("X-Repo-Commit", self.path.split("/")[4])
        self.send_header("ETag", CONFIG_HASH if is_config else hashlib.sha256(content).hexdigest())
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def do_GET(self):
        content = self.do_HEAD()
        if self.server.on_download:
            self.wfile.write(content[: len(content) // 2])
            self.server.on_download()
        else:
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.on_download = [], None
        server.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("HF_")},
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path),
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "NO_PROXY": "127.0.0.1",
        }
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def find(hub, name="en_US-john-medium", **environment):
    command = [sys.executable, "-c", FIND, name]
    hub.client = subprocess.Popen(
        command, env=hub.environment | environment, stdout=subprocess.PIPE, text=True
    )
    return hub.client.communicate()[0].strip()


@pytest.mark.parametrize("name", ["en_US-john-medium", "af_heart"])
def test_a_voice_is_downloaded_once_and_at_one_commit(hub, name):
    network = Path(find(hub, name))
    assert network.read_bytes() == NETWORK
    (commit,) = {path.split("/")[4] for path in hub.requests if "/resolve/" in path}
    assert re.fullmatch("[0-9a-f]{40}", commit)
    hub.requests.clear()
    assert Path(find(hub, name)) == network
    assert hub.requests == []


def test_a_voice_that_xet_stored_is_used_offline_and_left_alone(hub):
    network = Path(find(hub))
    blob = network.resolve()
    chunked = blob.parent / "ab" / ("ab" * 32)  # Xet's name for a file is not its SHA-256
    chunked.parent.mkdir(exist_ok=True)
    blob.rename(chunked)
    blob.symlink_to(chunked)
    assert Path(find(hub, HF_HUB_OFFLINE="1")) == network
    assert chunked.read_bytes() == NETWORK


def test_a_download_that_was_killed_is_made_whole(hub):
    hub.on_download = lambda: hub.client.kill()
    assert find(hub) == ""
    hub.on_download = None
    assert Path(find(hub)).read_bytes() == NETWORK


def test_a_voice_that_cannot_be_fetched_names_the_flag(hub):
    message = find(hub, HF_HUB_OFFLINE="1")
    assert message.startswith("1 ")
    assert "--no-voice" in message


def test_a_name_that_the_hub_lacks_is_bad_input(hub):
    assert find(hub, "en_US-jon-medium").startswith(
        '2 voice.name: there is no voice "en_US-jon-medium". Did you mean "en_US-john-medium"?'
    )


def test_a_model_on_disk_needs_its_config_and_is_known_by_its_content(tmp_path):
    network = tmp_path / "mine.onnx"
    network.write_bytes(NETWORK)
    with pytest.raises(InputError, match=r"no file .*mine\.onnx\.json"):
        find_model(str(network))
    network.with_suffix(".onnx.json").write_bytes(CONFIG)
    before = find_model(str(network)).network.identity
    network.write_bytes(NETWORK * 2)
    assert find_model(str(network)).network.identity != before


@pytest.mark.parametrize(
    "layout", [("af_heart.bin", "model.onnx"), ("voices/af_heart.bin", "onnx/model.onnx")]
)
def test_a_kokoro_voice_on_disk_takes_the_model_beside_it_or_else_the_hubs(tmp_path, layout):
    files = [tmp_path / name for name in (layout[0], "tokenizer.json", layout[1])]
    for count, file in enumerate(files, 1):
        file.parent.mkdir(exist_ok=True)
        file.touch()
        assert find_model(str(files[0])).own_files == (files if count == 3 else files[:1])
