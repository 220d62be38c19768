import io
import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from PIL import Image

from nnlecture import limits
from nnlecture.lesson.examples import copy_example


def request(studio, path, body=None, headers=None):
    """A path that starts with a slash lacks the token."""
    address = urlsplit(studio.address)
    connection = HTTPConnection(address.netloc)
    body = json.dumps(body) if isinstance(body, dict) else body
    path = path if path.startswith("/") else address.path + path
    connection.request("GET" if body is None else "POST", path, body, headers or {})
    with connection.getresponse() as response:
        return response.status, response.read()


def edit(studio, key, value, **more):
    return request(studio, "api/edit", {"values": [[key.split(".", 2), value]]}, **more)


def test_it_listens_on_loopback_only(studio):
    sockets = psutil.Process(studio.process.pid).net_connections()
    assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize("path", ["/", "/api/state", "/main.js", "/wrong/api/state", "/%C3%A9/"])
def test_nothing_is_served_without_the_token(studio, path):
    assert request(studio, path)[0] == 403


@pytest.mark.parametrize(
    "headers",
    [{"Host": "example.test"}, {"Origin": "http://example.test"}, {"Origin": "null"}],
    ids=str,
)
def test_another_host_or_origin_is_refused_even_with_the_token(studio, headers):
    before = studio.written
    assert edit(studio, "seed", 5, headers=headers)[0] == 403
    assert studio.written == before
    assert edit(studio, "seed", 5)[0] == 200


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("data.file", "other.csv"),
        ("data", {"file": "other.csv", "target": "placed"}),
        ("data.test", "other.csv"),
        ("cards.logo", "other.png"),
        ("outline", {"add": {"after": "loss.square", "say": "Look.", "image": "other.png"}}),
        ("language", "other.csv"),
        ("voice.name", "other.bin"),
        ("voice.recordings", "."),
        ("style.preamble", "anything"),
    ],
)
def test_the_page_cannot_point_the_lesson_at_another_file(studio, key, value):
    folder, before = studio.path.parent, studio.written
    (folder / "students.csv").copy(folder / "other.csv")
    Image.new("RGB", (4, 4)).save(folder / "other.png")
    status, body = edit(studio, key, value)
    assert (status, b"only in the lesson file" in body) == (422, True)
    assert studio.written == before


def test_only_the_files_of_a_render_are_served(studio):
    out = studio.path.with_name("out")
    out.mkdir()
    (out / "notes.pdf").write_text("notes")
    (out / "marks.txt").write_text("private")
    (out / "answers.pdf").symlink_to(studio.path)
    assert request(studio, "out/notes.pdf") == (200, b"notes")
    for path in ("out/marks.txt", "out/answers.pdf", "out/..%2Flesson.toml", "../themes/dark.toml"):
        assert request(studio, path)[0] == 404


def test_a_picture_lands_beside_the_lesson_and_over_nothing(studio):
    mine, png = studio.path.with_name("logo.png"), io.BytesIO()
    mine.write_text("mine")
    Image.new("RGB", (4, 4)).save(png, "PNG")
    assert request(studio, "api/picture?name=../logo.png", png.getvalue()) == (200, b'"logo-2.png"')
    assert mine.read_text() == "mine"
    assert edit(studio, "cards.logo", "logo-2.png")[0] == 200
    assert request(studio, "api/picture?name=a.png", b"not a picture")[0] == 422


def test_an_upload_over_the_limit_is_refused(studio):
    headers = {"Content-Length": str(limits.FILE_BYTES + 1)}
    assert request(studio, "api/table?name=a.csv", b"", headers)[0] == 413


@pytest.mark.parametrize("body", [b"", b"{", b'{"values": [[[], 1]]}', b'{"values": 3}'])
def test_a_malformed_request_is_refused(studio, body):
    assert request(studio, "api/edit", body)[0] == 400


def test_a_changed_table_is_read_again(studio):
    table = studio.path.with_name("students.csv")
    rows = json.loads(request(studio, "api/state")[1])["lesson"]["rows"]
    table.write_text("".join(table.read_text().splitlines(keepends=True)[:-3]))
    assert json.loads(request(studio, "api/state")[1])["lesson"]["rows"] == rows - 3


def test_a_port_that_is_taken_is_reported(studio, cli):
    port = urlsplit(studio.address).port
    assert f"--port {port}" in cli("studio", "--no-browser", "--port", port, status=2).stderr


def test_a_kill_loses_no_edit(open_studio, tmp_path):
    copy_example("xor", tmp_path)
    studio = open_studio(tmp_path)
    assert edit(studio, "training.epochs", 123)[0] == 200
    studio.process.kill()
    studio.process.wait()
    assert studio.written["training"]["epochs"] == 123
