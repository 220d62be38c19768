"""Whatever goes wrong, the channel ends up with the whole lecture, once."""

import hashlib
import json
import random
import shutil
import subprocess
import sys
import threading

import pytest
from youtube_stand_in import UNIT, refusal

from nnlecture.errors import InputError, LectureError

pytestmark = pytest.mark.usefixtures("signed_in")


def refuse(status, reason="backendError", message=None):
    return lambda call, usual: refusal(status, reason, message)


def keep(size):
    return lambda call, usual: usual(call, keep=size)


def cut(call, usual):
    return None


def cut_after(call, usual):
    usual(call)


def busy_after(call, usual):
    usual(call)
    return refusal(503, "backendError")


def after(action):
    def fault(call, usual):
        action()
        return usual(call)

    return fault


def assert_posted_once(youtube, folder, printed):
    [(name, video)] = youtube.videos.items()
    assert video.data == (folder / "lecture.mp4").read_bytes()
    assert list(video.captions.values()) == [(folder / "lecture.srt").read_bytes()]
    assert video.thumbnail == (folder / "thumbnail.png").read_bytes()
    assert printed.out == f"https://youtu.be/{name}\n"


@pytest.fixture
def stop_at(youtube, upload):
    """Runs an upload whose connection is lost for good at the given chunk."""

    def run(chunk, fault, *arguments):
        youtube.faults["chunk"] = [None] * chunk + [fault]
        youtube.faults["status"] = [refuse(503)] * 99
        with pytest.raises(LectureError, match="cannot be reached"):
            upload(*arguments)
        youtube.faults.clear()

    return run


@pytest.mark.parametrize("size", [99, 4 * UNIT, 5 * UNIT + 99])
def test_a_second_run_sends_nothing(write_folder, upload, youtube, size):
    folder = write_folder(size=size)
    upload(folder)
    youtube.calls.clear()
    assert_posted_once(youtube, folder, upload(folder))
    assert youtube.calls == []
    assert youtube.video_bytes == size


@pytest.mark.parametrize(
    "faults",
    [
        pytest.param({"chunk": [keep(0), keep(UNIT), keep(1000)]}, id="short 308s"),
        pytest.param({"open": [refuse(503)], "chunk": [None, refuse(503)]}, id="503"),
        pytest.param({"chunk": [None, cut, cut, cut]}, id="cut"),
        pytest.param({"chunk": [None, None, cut_after]}, id="cut after the last chunk"),
        pytest.param({"chunk": [None, None, busy_after]}, id="503 after the last chunk"),
        pytest.param({"chunk": [None, refuse(404)]}, id="expired"),
        pytest.param({"chunk": [None, None, refuse(404)]}, id="expired at the last chunk"),
        pytest.param({"chunk": [None, refuse(401)], "captions": [refuse(401)]}, id="401"),
        pytest.param({"captions": [cut_after], "thumbnail": [refuse(500)]}, id="409"),
        pytest.param({"open": [refuse(429, "rateLimitExceeded")]}, id="429"),
        pytest.param({"open": [refuse(403, "rateLimitExceeded")]}, id="too fast"),
    ],
)
def test_one_run_gets_past_a_fault(folder, upload, youtube, faults):
    youtube.faults.update({kind: list(listed) for kind, listed in faults.items()})
    assert_posted_once(youtube, folder, upload(folder))
    assert not any(youtube.faults.values())


@pytest.mark.parametrize("seed", range(10))
def test_enough_runs_get_past_any_mix_of_faults(write_folder, upload, youtube, seed):
    folder = write_folder("youtube.playlist=PLweek1")
    anywhere = [None, cut, cut_after, busy_after, refuse(502), refuse(401)]
    choices = random.Random(seed).choices
    for kind in ("open", "status", "captions", "thumbnail", "playlist", "playlist_search"):
        youtube.faults[kind] = choices(anywhere, k=6)
    youtube.faults["chunk"] = choices([*anywhere, keep(0), keep(UNIT)], k=12)
    for _ in range(20):
        try:
            upload(folder)
            break
        except LectureError as error:
            assert "secret" not in str(error)
    assert_posted_once(youtube, folder, upload(folder))
    assert youtube.playlists["PLweek1"] == list(youtube.videos)


def test_the_next_run_goes_on_where_the_last_stopped(folder, upload, youtube, stop_at):
    stop_at(1, busy_after, folder)
    assert_posted_once(youtube, folder, upload(folder))
    assert youtube.video_bytes == (folder / "lecture.mp4").stat().st_size


@pytest.mark.parametrize("chunks", [1, 2])
def test_a_process_killed_once_youtube_has_a_chunk(write_folder, upload, youtube, chunks):
    """With one chunk it dies between the posting and its own record of that."""
    folder = write_folder(size=(chunks - 1) * 16 * UNIT + 99)
    arrived, killed = threading.Event(), threading.Event()

    def hold_the_reply(call, usual):
        usual(call)
        arrived.set()
        killed.wait(60)

    youtube.faults["chunk"] = [hold_the_reply]
    with subprocess.Popen([sys.executable, "-m", "nnlecture", "upload", folder]) as process:
        try:
            assert arrived.wait(60)
            with pytest.raises(LectureError, match="another process"):
                upload(folder)
        finally:
            process.kill()
            killed.set()
    assert len(youtube.videos) == (chunks == 1)
    assert_posted_once(youtube, folder, upload(folder))
    assert youtube.video_bytes == (folder / "lecture.mp4").stat().st_size


def test_an_upload_that_expired_between_runs_starts_again(folder, upload, youtube, stop_at):
    stop_at(1, busy_after, folder)
    youtube.sessions.clear()
    assert_posted_once(youtube, folder, upload(folder))


def test_a_video_that_may_be_posted_is_sent_again_only_if_asked(folder, upload, youtube, stop_at):
    stop_at(2, busy_after, folder)
    youtube.sessions.clear()
    for _ in range(2):
        with pytest.raises(LectureError, match=r"YouTube Studio.*--again"):
            upload(folder)
    assert len(youtube.videos) == 1
    upload(folder, "--again")
    assert len(youtube.videos) == 2


def test_a_half_sent_public_video_is_not_finished_by_a_private_run(
    folder, upload, youtube, stop_at
):
    stop_at(1, busy_after, folder, "--privacy", "public")
    assert_posted_once(youtube, folder, upload(folder))
    assert [video.privacy for video in youtube.videos.values()] == ["private"]


def test_a_posted_video_keeps_its_privacy_and_says_so(folder, upload, youtube):
    upload(folder)
    printed = upload(folder, "--privacy", "public")
    assert_posted_once(youtube, folder, printed)
    assert "YouTube Studio" in printed.err


def test_the_record_outlives_the_folder(write_folder, upload, youtube, tmp_path):
    upload(write_folder())
    moved = shutil.move(write_folder(), tmp_path / "moved")
    assert_posted_once(youtube, moved, upload(moved))
    remade = write_folder()
    assert_posted_once(youtube, remade, upload(remade))


def test_a_changed_video_is_posted_only_if_asked(write_folder, upload, youtube):
    link = upload(write_folder()).out.strip()
    changed = write_folder(seed=1)
    with pytest.raises(InputError, match=f"{link}.*--again"):
        upload(changed)
    new_link = upload(changed, "--again").out
    assert upload(changed).out == new_link
    assert len(youtube.videos) == 2


def test_two_renders_are_never_spliced(write_folder, upload, youtube, stop_at):
    stop_at(1, busy_after, write_folder())
    changed = write_folder(seed=1)
    assert_posted_once(youtube, changed, upload(changed))


def test_a_render_during_the_upload_does_not_reach_it(folder, upload, youtube, tmp_path):
    sent = (folder / "lecture.mp4").read_bytes()
    (tmp_path / "new.mp4").write_bytes(bytes(len(sent)))
    youtube.faults["chunk"] = [
        after(lambda: (tmp_path / "new.mp4").replace(folder / "lecture.mp4"))
    ]
    upload(folder)
    assert [video.data for video in youtube.videos.values()] == [sent]


@pytest.mark.parametrize("kind", ["open", "captions", "thumbnail"])
def test_spent_quota_is_explained_and_the_next_run_finishes(folder, upload, youtube, kind):
    youtube.faults[kind] = [refuse(403, "quotaExceeded")]
    with pytest.raises(LectureError, match="quota for today is spent") as raised:
        upload(folder)
    assert ("https://youtu.be/" in str(raised.value)) == (kind != "open")
    assert youtube.calls.count(kind) == 1
    assert_posted_once(youtube, folder, upload(folder))


def test_the_daily_upload_limit_is_named_and_not_retried(folder, upload, youtube):
    said = "Quota exceeded for quota metric 'Video Uploads' and limit 'Video Uploads per day'"
    youtube.faults["open"] = [refuse(429, "rateLimitExceeded", said)] * 9
    with pytest.raises(LectureError, match="daily upload limit"):
        upload(folder)
    assert youtube.calls.count("open") == 1
    youtube.faults.clear()
    assert_posted_once(youtube, folder, upload(folder))


@pytest.mark.parametrize("fault", [None, cut, cut_after, busy_after])
def test_a_video_joins_its_playlist_once(write_folder, upload, youtube, fault):
    folder = write_folder("youtube.playlist=PLweek1")
    youtube.faults["playlist"] = [fault]
    upload(folder)
    youtube.calls.clear()
    assert_posted_once(youtube, folder, upload(folder))
    assert youtube.playlists == {"PLweek1": list(youtube.videos), "PLweek2": []}
    assert youtube.calls == []


def test_a_wrong_playlist_is_mended_without_a_second_video(write_folder, upload, youtube):
    with pytest.raises(LectureError, match=r"(?s)posted at https.*youtube\.playlist"):
        upload(write_folder("youtube.playlist=PLnone"))
    folder = write_folder("youtube.playlist=PLweek2")
    printed = upload(folder)
    assert_posted_once(youtube, folder, printed)
    assert youtube.playlists["PLweek2"] == list(youtube.videos)
    assert "YouTube Studio" not in printed.err


def test_a_new_playlist_does_not_restart_a_half_sent_video(write_folder, upload, youtube, stop_at):
    stop_at(1, busy_after, write_folder("youtube.playlist=PLweek1"))
    folder = write_folder("youtube.playlist=PLweek2")
    upload(folder)
    assert youtube.playlists == {"PLweek1": [], "PLweek2": list(youtube.videos)}
    assert youtube.video_bytes == (folder / "lecture.mp4").stat().st_size


def test_a_record_from_version_0_1_is_honoured(write_folder, upload, youtube, tmp_path):
    folder = write_folder("title=By hand", "youtube.tags=[]", "youtube.playlist=PLweek1")
    digest = hashlib.sha256((folder / "lecture.mp4").read_bytes()).hexdigest()
    record = {
        "digest": digest,
        "folders": [str(folder)],
        "session": None,
        "listing": {
            "title": "By hand",
            "description": "One step by hand.\n",
            "tags": [],
            "language": "en",
            "privacy": "private",
            "category": 27,
            "made_for_kids": False,
            "notify_subscribers": False,
        },
        "last_chunk_sent": False,
        "video_id": "earlier",
        "has_captions": True,
        "thumbnail_digest": hashlib.sha256(b"a picture").hexdigest(),
    }
    (tmp_path / f"config/youtube/upload-{digest}.json").write_text(json.dumps(record))
    printed = upload(folder)
    assert printed.out == "https://youtu.be/earlier\n"
    assert "YouTube Studio" not in printed.err
    assert (youtube.sessions, youtube.playlists["PLweek1"]) == ({}, ["earlier"])


def test_an_unverified_channel_still_gets_its_link(write_folder, upload, youtube):
    folder = write_folder(seconds=901)
    youtube.faults["thumbnail"] = [refuse(403, "forbidden")]
    printed = upload(folder)
    assert printed.out.startswith("https://youtu.be/")
    assert "over 15 minutes" in printed.err and "Only a verified channel" in printed.err
    assert_posted_once(youtube, folder, upload(folder))
    assert youtube.calls.count("captions") == 1


def test_a_new_thumbnail_replaces_the_old(folder, upload, youtube):
    upload(folder)
    (folder / "thumbnail.png").write_bytes(b"my own picture")
    assert_posted_once(youtube, folder, upload(folder))


def test_another_refusal_is_final_but_does_not_block_later_runs(folder, upload, youtube):
    youtube.faults["chunk"] = [None, None, refuse(400, "invalidTags")]
    with pytest.raises(LectureError, match=r"\(400\): No: invalidTags"):
        upload(folder)
    assert youtube.calls[-4:] == ["open", "chunk", "chunk", "chunk"]
    youtube.sessions.clear()
    assert_posted_once(youtube, folder, upload(folder))


@pytest.mark.parametrize("fault", [keep(0), refuse(404)], ids=["no progress", "always expired"])
def test_it_gives_up_in_the_end(folder, upload, youtube, fault):
    youtube.faults["chunk"] = [fault] * 99
    with pytest.raises(LectureError, match="keeps dropping"):
        upload(folder)


def test_a_damaged_record_never_leads_to_a_second_post(folder, upload, youtube, tmp_path):
    upload(folder)
    [record] = (tmp_path / "config").rglob("upload-*.json")
    record.write_text("{")
    with pytest.raises(LectureError, match="damaged"):
        upload(folder)
    assert len(youtube.videos) == 1
