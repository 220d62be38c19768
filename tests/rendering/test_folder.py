import errno
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from nnlecture.cache import Entry
from nnlecture.errors import InputError, LectureError, cause_of
from nnlecture.folder import OWN_FOLDER, output_folder


def write(path, files, command="render", **options):
    with output_folder(path, command) as folder:
        folder.refuse_foreign(files)
        for name, text in files.items():
            (folder.staging / name).parent.mkdir(exist_ok=True)
            (folder.staging / name).write_text(text)
        folder.commit(**options)


def contents(path):
    files = (file for file in path.rglob("*") if file.is_file() and OWN_FOLDER not in file.parts)
    return {file.relative_to(path).as_posix(): file.read_text() for file in files}


def test_our_earlier_files_go_and_all_others_stay(tmp_path):
    write(tmp_path, {"a": "1", "scenes/old": "1", "scenes/edited": "1"})
    write(tmp_path, {"sheet": "1"}, command="storyboard")
    (tmp_path / "scenes/mine").write_text("mine")
    (tmp_path / "scenes/edited").write_text("mine too")
    write(tmp_path, {"a": "2"})
    expected = {"a": "2", "sheet": "1", "scenes/mine": "mine", "scenes/edited": "mine too"}
    assert contents(tmp_path) == expected


@pytest.mark.parametrize("theirs", ["index.html", "scenes"])
def test_a_file_that_we_did_not_write_is_never_replaced(tmp_path, theirs):
    (tmp_path / theirs).write_text("mine")
    with pytest.raises(InputError, match=theirs):
        write(tmp_path, {"a": "1", "index.html": "1", "scenes/b": "1"})
    assert contents(tmp_path) == {theirs: "mine"}


def test_an_edit_is_kept_and_a_render_that_would_lose_it_is_refused(tmp_path):
    write(tmp_path, {"video": "1", "words": "1"})
    (tmp_path / "words").write_text("edited")
    write(tmp_path, {"video": "2", "words": "1"})
    with pytest.raises(InputError, match="words"):
        write(tmp_path, {"video": "3", "words": "3"})
    assert contents(tmp_path) == {"video": "2", "words": "edited"}


def test_a_stamp_holds_only_while_the_files_do(tmp_path):
    def holds(stamp):
        with output_folder(tmp_path, "render") as folder:
            return folder.holds(stamp)

    write(tmp_path, {"a": "1"}, stamp="first")
    assert [holds("first"), holds("second")] == [True, False]
    (tmp_path / "a").unlink()
    assert not holds("first")


@pytest.mark.parametrize("new", ["1", "2"])
def test_an_emptied_file_is_written_again_and_an_edited_one_is_named(tmp_path, new):
    write(tmp_path, {"video": "1", "words": "1"}, stamp="first")
    (tmp_path / "video").write_text("")
    (tmp_path / "words").write_text("edited")
    with output_folder(tmp_path, "render") as folder:
        assert not folder.holds("first")
        assert folder.edited() == ["words"]
    write(tmp_path, {"video": new, "words": "1"})
    assert contents(tmp_path) == {"video": new, "words": "edited"}


def test_a_file_is_kept_only_while_it_is_there_and_its_stamp_is_the_same(tmp_path):
    def was_kept(stamp):
        with output_folder(tmp_path, "render") as folder:
            if not (kept := folder.keep("scene", stamp)):
                (folder.staging / "scene").write_text(stamp)
            folder.commit()
        assert contents(tmp_path) == {"scene": stamp}
        return kept

    assert [was_kept(stamp) for stamp in "11122"] == [False, True, True, False, True]
    (tmp_path / "scene").write_text("")
    assert not was_kept("2")
    write(tmp_path, {"scene": "with no stamp"})
    assert not was_kept("2")


def test_an_empty_file_is_not_always_a_lost_one(tmp_path):
    write(tmp_path, {"blank": ""}, stamp="first")
    with output_folder(tmp_path, "render") as folder:
        assert folder.holds("first")
    (tmp_path / "theirs").touch()
    with pytest.raises(InputError, match="theirs"):
        write(tmp_path, {"theirs": "1"})


def test_a_copy_onto_a_full_disk_names_its_target():
    def copy_failure(number):
        return cause_of(OSError(number, os.strerror(number), "cache/video", None, "out/video"))

    assert copy_failure(errno.ENOSPC).startswith("out/video: ")
    assert copy_failure(errno.ENOENT).startswith("cache/video: ")


@pytest.mark.parametrize("full", ["out", "cache", "elsewhere"])
def test_a_failed_write_names_only_a_folder_that_is_full(tmp_path, monkeypatch, full):
    def fill(_):
        raise OSError(errno.ENOSPC, "No space")

    def usage(path):
        return SimpleNamespace(free=0 if path == tmp_path / full else 10**10)

    monkeypatch.setattr(shutil, "disk_usage", usage)
    with pytest.raises(OSError) as raised, output_folder(tmp_path / "out", "render"):
        Entry(tmp_path / "cache/key").fill(fill)
    named = "" if full == "elsewhere" else f"{tmp_path / full}: "
    assert cause_of(raised.value) == f"{named}No space"


def test_a_commit_cut_off_midway_is_finished_by_the_next(tmp_path, monkeypatch):
    write(tmp_path, {"a": "1", "b": "1"})
    replace = Path.replace
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Path, "replace", lambda p, to: 1 / 0 if p.name == "b" else replace(p, to))
        write(tmp_path, {"a": "2", "b": "2"})
    write(tmp_path, {"a": "1", "b": "3"})
    assert contents(tmp_path) == {"a": "1", "b": "3"}


def test_a_second_writer_is_refused(tmp_path):
    with output_folder(tmp_path, "render"), pytest.raises(LectureError, match="another render"):
        write(tmp_path, {"a": "1"})


def test_a_file_is_no_output_folder(tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(InputError, match="cannot write here"):
        write(tmp_path / "out", {"a": "1"})
