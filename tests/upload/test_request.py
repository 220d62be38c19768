"""What is sent, as the dry run shows it."""

import json
import subprocess
import sys

import pytest

from nnlecture.errors import InputError

WITHOUT_THE_EXTRA = """
import sys
sys.modules.update(dict.fromkeys(["google", "googleapiclient", "google_auth_oauthlib", "manim"]))
from nnlecture.cli import main
main()
"""


def without_the_extra(*arguments):
    command = [sys.executable, "-c", WITHOUT_THE_EXTRA, "upload", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_dry_run_needs_no_extra_and_no_sign_in(folder, youtube, tmp_path):
    body = json.loads(without_the_extra(folder, "--dry-run").stdout)
    assert body["status"]["privacyStatus"] == "private"
    assert youtube.calls == []
    assert not (tmp_path / "config").exists()


def test_a_missing_extra_is_named(folder):
    done = without_the_extra(folder)
    assert done.returncode == 1
    assert "[upload]" in done.stderr and "Traceback" not in done.stderr


def test_the_dry_run_shows_what_is_then_sent(write_folder, upload, youtube, signed_in):
    folder = write_folder(
        'youtube.title="Δ [b]by hand"', 'youtube.tags=["a b", "ml"]', "youtube.language=en-GB"
    )
    (folder / "description.txt").write_bytes("\ufeffMy own\r\nwords: ŷ\r\n".encode())
    shown = json.loads(upload(folder, "--dry-run").out)
    upload(folder)
    [video] = youtube.videos.values()
    assert video.body == shown
    assert [language for language, _ in video.captions] == ["en-GB"]
    assert shown["snippet"] == {
        "title": "Δ [b]by hand",
        "description": "My own\nwords: ŷ\n",
        "tags": ["a b", "ml"],
        "categoryId": "27",
        "defaultLanguage": "en-GB",
        "defaultAudioLanguage": "en-GB",
    }


@pytest.mark.parametrize(
    ("overrides", "options", "privacy"),
    [
        ([], [], "private"),
        ([], ["--privacy", "unlisted"], "unlisted"),
        (["youtube.privacy=public"], [], "public"),
        (["youtube.privacy=public"], ["--privacy", "private"], "private"),
    ],
)
def test_it_is_private_unless_asked(
    write_folder, upload, youtube, signed_in, overrides, options, privacy
):
    printed = upload(write_folder(*overrides), *options)
    [video] = youtube.videos.values()
    assert video.privacy == privacy
    assert not video.notifies
    assert f"Posted as {privacy}." in printed.err


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("lecture.mp4", None, "no lecture.mp4"),
        ("lecture.mp4", b"", "no lecture.mp4"),
        ("timeline.json", b'{"format": 2}', "timeline.json is damaged or from another version"),
        ("description.txt", b"a < b", "description.txt holds < or >"),
        ("description.txt", "é".encode() * 2501, "5,002 bytes"),
        ("description.txt", "é".encode("cp1252"), "UTF-8"),
    ],
    ids=["missing", "empty", "version", "angle", "long", "encoding"],
)
def test_a_bad_folder_is_refused_before_any_call(folder, upload, youtube, name, content, message):
    (folder / name).unlink()
    if content is not None:
        (folder / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        upload(folder)
    assert youtube.calls == []
