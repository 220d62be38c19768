from zipfile import ZipFile

import av
import numpy as np
import pytest
from videos import write_video

from nnlecture.errors import InputError
from nnlecture.publish.web.site import write_site

PUBLIC = ["index.html", "thumbnail.png", "notes.pdf", "worksheet.pdf", "lecture.srt"]
PRIVATE = ["answers.pdf", "answers.json", "timeline.json", "students.csv"]


@pytest.fixture
def folder(tmp_path):
    for name in (*PUBLIC, *PRIVATE):
        (tmp_path / name).write_text(name)
    write_video(tmp_path / "lecture.mp4", 10, 15)
    return tmp_path


def test_it_holds_what_students_need_and_nothing_else(folder):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with ZipFile(write_site(folder)) as site:
        assert site.namelist() == [*PUBLIC, "lecture.mp4"]
        assert [site.read(name).decode() for name in PUBLIC] == PUBLIC
    assert {path: path.read_bytes() for path in before} == before


def test_the_video_is_smaller_and_keeps_its_times_and_its_sound(folder):
    write_video(folder / "lecture.mp4", 24, 60, size=(1600, 900), tone=True)
    with ZipFile(write_site(folder)) as site:
        small = site.extract("lecture.mp4", folder / "unpacked")
    with av.open(small) as video:
        frames = list(video.decode(video=0))
    assert (frames[0].width, frames[0].height) == (1280, 720)
    assert [frame.time for frame in frames] == pytest.approx(np.arange(12) / 30)
    greys = [frame.to_ndarray(format="rgb24")[0, 0, 1] for frame in frames]
    assert greys == pytest.approx(2 * np.arange(12), abs=3)
    with av.open(small) as video:
        sound = np.hstack([frame.to_ndarray()[0] for frame in video.decode(audio=0)])
    assert len(sound) / 24000 == pytest.approx(0.4, abs=0.1)
    assert sound.std() > 0.15


def test_a_file_of_one_s_own_is_never_replaced(folder):
    write_site(write_site(folder).parent)
    (folder / "site.zip").write_text("mine")
    (folder / "index.html").write_text("newer")
    with pytest.raises(InputError, match=r"site\.zip"):
        write_site(folder)
    assert (folder / "site.zip").read_text() == "mine"


def test_a_folder_that_is_not_whole_is_refused(folder):
    (folder / "lecture.mp4").write_text("not a video")
    with pytest.raises(InputError, match="is damaged"):
        write_site(folder)
    (folder / "notes.pdf").unlink()
    with pytest.raises(InputError, match=r"lacks notes\.pdf"):
        write_site(folder)
    assert not (folder / "site.zip").exists()
