import shutil

import av
import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright
from timelines import timeline_saying

from nnlecture import publish
from nnlecture.lesson import Lesson

TITLE = "</title><script>document.body.remove()</script> & <b>more</b>"
SENTENCES = ["One.", "Is <i>z</i> & y < 0?", "</script> Three."]
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


def write_video(path, timeline):
    with av.open(path, "w") as container:
        stream = container.add_stream("libx264", timeline.fps, width=64, height=36)
        for number in range(timeline.frames):
            picture = np.full((36, 64, 3), number % 256, np.uint8)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture)))
        container.mux(stream.encode())


@pytest.fixture(scope="module")
def timeline():
    lesson = Lesson.load(overrides=[f"title='{TITLE}'", "training.epochs=5"])
    later = [f"Sentence {number} of the second scene." for number in range(40)]
    timeline = timeline_saying(SENTENCES, later, characters_a_second=19, lesson=lesson)
    timeline.scenes[0].slug = "weighted-sum"
    return lesson, timeline


@pytest.fixture(scope="module")
def address(timeline, tmp_path_factory):
    folder = tmp_path_factory.mktemp("the lecturer's #1")
    publish.write_from_lesson(timeline[0], folder)
    publish.write_from_timeline(*timeline, folder)
    write_video(folder / "lecture.mp4", timeline[1])
    return (folder / "index.html").as_uri()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser, address):
    page = browser.new_page(offline=True)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
    page.goto(address)
    page.wait_for_function("video.readyState > 0")
    yield page
    page.close()
    assert not faults


def frame_shown(page):
    page.wait_for_function("video.paused && !video.seeking")
    return int(page.evaluate("video.currentTime") * 15 + 0.01)


def test_text_stays_text(page):
    assert page.title() == page.inner_text("h1") == TITLE
    assert page.locator("#weighted-sum [data-seek]").all_inner_texts() == SENTENCES
    captions = "[...video.textTracks[0].cues].map((cue) => cue.getCueAsHTML().textContent)"
    assert page.evaluate(captions)[:3] == SENTENCES
    assert page.evaluate("video.textTracks[0].mode") == "showing"


def test_a_click_on_a_sentence_or_a_chapter_plays_from_there(page, timeline):
    scene = timeline[1].scenes[1]
    page.evaluate("video.playbackRate = 0")
    page.get_by_text("Sentence 7 of").click()
    assert page.evaluate("video.currentTime * 15") == pytest.approx(
        scene.start + scene.beats[7].start, abs=0.1
    )
    assert not page.evaluate("video.paused")
    page.locator("nav a").last.click()
    assert page.evaluate("video.currentTime * 15") == pytest.approx(scene.start, abs=0.1)


@pytest.mark.parametrize("target", ["#start", "video", "nav a"])
def test_the_controls_keep_off_the_poster_until_the_video_plays(page, target):
    assert not page.evaluate("video.controls")
    page.locator(target).first.click()
    expect(page.locator("#start")).to_be_hidden()
    assert page.evaluate("video.controls && !video.paused")


def test_the_transcript_follows_playback(page, timeline):
    scene = timeline[1].scenes[1]
    page.evaluate(f"video.currentTime = {(scene.start + scene.beats[35].start) / 15 + 0.5}")
    current = page.locator("#transcript [aria-current]")
    expect(current).to_have_text("Sentence 35 of the second scene.")
    expect(current).to_be_in_viewport()
    expect(page.locator("video")).to_be_in_viewport()
    expect(page.locator("nav [aria-current]")).to_contain_text("Scene 2")


def test_derivations_fold_out_and_fit_a_phone(page):
    page.set_viewport_size({"width": 340, "height": 700})
    lines = page.locator(".derivation")
    expect(lines.first).to_be_hidden()
    page.get_by_text("Show the derivation").click()
    assert lines.count() == 2
    # A glyph that is not defined has no extent.
    assert page.evaluate("[...document.querySelectorAll('use')].every((g) => g.getBBox().width)")
    assert lines.first.locator("use").count() > 30
    for element in (lines.first, page.locator("html")):
        assert element.evaluate("(element) => element.scrollWidth <= element.clientWidth")


def test_the_presenter_steps_beat_by_beat_in_silence(page, timeline):
    first, second, third = timeline[1].scenes[0].beats
    page.get_by_role("button", name="Present").click()
    assert page.evaluate("video.muted")
    page.keyboard.press("ArrowRight")
    assert not page.evaluate("video.paused")
    assert frame_shown(page) == first.end - 1
    assert not page.evaluate("video.controls")
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")  # skips to the end of the beat that is playing
    assert frame_shown(page) == second.end - 1
    page.keyboard.press("Space")
    assert frame_shown(page) == third.end - 1
    page.keyboard.press("PageUp")
    assert frame_shown(page) == second.end - 1
    page.keyboard.press("Escape")
    expect(page.locator("h1")).to_be_visible()
    assert page.evaluate("!video.muted && video.controls")
