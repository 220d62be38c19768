"""Each step in Chromium, as a lecturer takes it."""

import json
import re
import shutil
import time
import wave

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from nnlecture.lesson import Lesson
from nnlecture.script.outline import chapters_of

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
PATIENCE = 120_000  # milliseconds, for a busy machine
HERTZ, RATE = 220, 48_000
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """Its microphone hears a tone that comes and goes, as speech does."""
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    heard, times = tmp_path_factory.mktemp("microphone") / "tone.wav", np.arange(RATE) / RATE
    with wave.open(str(heard), "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        tone = 9000 * np.sin(2 * np.pi * HERTZ * times) * (times % 0.5 < 0.35)
        sound.writeframes(tone.astype("<i2").tobytes())
    microphone = [f"--use-fake-{part}-for-media-stream" for part in ("device", "ui")]
    microphone.append(f"--use-file-for-fake-audio-capture={heard}")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET, *microphone])
    expect.set_options(timeout=None)


@pytest.fixture
def page(browser):
    """It may throw no error, and ask nothing of any other host."""
    page, errors, hosts = browser.new_page(viewport={"width": 1300, "height": 800}), [], set()
    page.set_default_timeout(PATIENCE)
    page.emulate_media(reduced_motion="reduce")
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.on("request", lambda sent: hosts.update(re.findall(r"^https?://([^:/]+)", sent.url)))
    yield page
    page.close()
    assert (errors, hosts) == ([], {"127.0.0.1"})


@pytest.fixture
def one_scene(studio):
    others = [c.slug for c in chapters_of(Lesson.load().script) if c.slug != "loss"]
    studio.edit_outside("[cards]", f"[outline]\nskip = {json.dumps(others)}\n\n[cards]")
    studio.edit_outside("epochs = 2000", "epochs = 20")
    return studio


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def until(page, holds):
    deadline = time.monotonic() + PATIENCE / 1000
    while not holds():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)


def test_start_from_a_table_and_then_from_an_example(page, open_studio, tmp_path):
    table, home = tmp_path / "marks.csv", tmp_path / "home"
    rows = [f"{n},{n * 7 % 11},{n * 3 % 7},{'yes' if n * 7 % 11 > 4 else 'no'}" for n in range(24)]
    table.write_text("\n".join([f"id,hours,{MARKUP},passed", *rows]))
    home.mkdir()
    studio = open_studio(home)
    page.goto(studio.address)
    page.locator("input[type=file]").set_input_files(table)
    page.get_by_role("button", name="passed").click()
    expect(page.get_by_role("row", name="It looks like an ID")).to_be_visible()
    studio.path = home / "marks/lesson.toml"
    assert studio.written["data"]["features"] == ["hours", MARKUP]
    expect(page.get_by_role("rowheader", name=MARKUP)).to_be_visible()

    page.get_by_role("radiogroup", name=f"Use of {MARKUP}").get_by_label("Left out").check()
    page.get_by_label("One row is a").fill("pupil")
    until(page, lambda: studio.written["words"].get("row") == "pupil")
    assert [column.key for column in Lesson.load(studio.path).data.features] == ["hours"]

    press(page, "Start another lesson")
    page.get_by_role("button", name="XOR").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("XOR")
    assert sorted(path.name for path in home.iterdir()) == ["marks", "xor"]


def test_tune_by_keyboard_with_a_bad_value_and_undo(page, studio):
    original = studio.path.read_bytes()
    page.goto(f"{studio.address}#tune")
    expect(page.get_by_role("heading", level=1)).to_have_text("It learns")
    expect(page.locator(".curve")).to_have_count(2)
    boundary = page.locator(".border").first.get_attribute("d")

    page.get_by_label("Remove the last layer").press("Enter")
    expect(page.locator(".border").first).not_to_have_attribute("d", boundary)
    score = Lesson.load(None, ["network.hidden=[]"]).score
    expect(page.locator(".score").nth(1)).to_contain_text(f"{score.on_unseen.right} of 12 right")
    expect(page.locator(".spot.wrong")).to_have_count(60 - score.on_all.right)
    assert studio.path.read_bytes() == original.replace(b"hidden = [2]", b"hidden = []")

    epochs = page.get_by_label("Epochs", exact=True)
    epochs.fill("-4")
    expect(epochs).to_have_accessible_description(re.compile("at least 1"))
    assert studio.written["training"]["epochs"] == 2000
    epochs.press("Escape")
    expect(epochs).to_have_value("2000")

    page.get_by_label("Epochs slider").press("Control+z")
    until(page, lambda: studio.path.read_bytes() == original)
    page.locator(".pick").nth(9).click()
    expect(page.get_by_label("Worked row", exact=True)).to_have_value("10")


def test_another_editor_is_followed_and_nothing_is_lost(page, studio):
    page.goto(studio.address)
    row = page.get_by_label("One row is a")
    studio.edit_outside('row = "student"', 'row = "pupil"')
    expect(row).to_have_value("pupil")

    def save_first(route):
        studio.edit_outside('row = "pupil"', 'row = "scholar"')
        route.continue_()

    page.route("**/api/edit*", save_first, times=1)
    row.fill("learner")
    expect(row).to_have_accessible_description(re.compile("another editor"))
    assert studio.written["words"]["row"] == "scholar"
    press(page, "Keep mine")
    until(page, lambda: studio.written["words"]["row"] == "learner")

    studio.edit_outside('row = "learner"', "row = ")
    expect(page.get_by_role("alert").first).to_contain_text("not valid TOML")
    studio.edit_outside("row = \n", 'row = "scholar"\n')
    press(page, "Put it back")
    until(page, lambda: studio.written["words"]["row"] == "learner")


def test_edit_rewords_skips_adds_plays_and_recolours(page, one_scene):
    page.goto(f"{one_scene.address}#edit")
    page.locator('[data-focus="loss.square"]').click()
    words, still = page.get_by_label("Words"), page.get_by_alt_text("The picture on which")
    expect(still).to_have_js_property("naturalWidth", 1280)
    words.fill("No {such} thing.")
    expect(words).to_have_accessible_description(re.compile("no placeholder {such}"))
    assert not one_scene.written["narration"]
    words.fill("Poor ")
    page.get_by_role("button", name="{row}").click()
    expect(page.locator(".said")).to_contain_text("Poor student")
    assert one_scene.written["narration"] == {"loss.square": "Poor {row}"}

    press(page, "Play")
    until(page, lambda: page.locator("video").evaluate("v => v.webkitAudioDecodedByteCount > 0"))
    page.get_by_label("In the lecture").uncheck()
    until(page, lambda: "loss.square" in one_scene.written["outline"]["skip"])

    expect(page.get_by_text("on what you have skipped")).to_be_visible()

    press(page, "Add a beat after")
    expect(page.get_by_role("heading", level=1)).to_have_text("Your own beat")
    expect(words).to_be_focused()
    page.keyboard.type("Mine.")
    added = [{"after": "loss.square", "say": "Mine."}]
    until(page, lambda: one_scene.written["outline"]["add"] == added)

    page.get_by_label("weight", exact=True).fill("#101010")
    expect(page.get_by_text("is hard to see on the background")).to_be_visible()
    page.get_by_label("Synthetic voice").select_option("af_heart")
    page.get_by_label("Light").check()
    expect(page.locator("body")).to_have_css("background-color", "rgb(251, 250, 246)")
    assert one_scene.written["voice"]["name"] == "af_heart"
    assert "colours" not in one_scene.written["style"]


def test_record_retake_and_go_out_of_date(page, one_scene):
    folder, status = one_scene.path.with_name("recordings"), page.locator(".where .status")

    def record():
        page.keyboard.press("r")
        expect(page.locator(".level")).to_contain_text(re.compile(r"0:0[1-9]"))
        until(page, lambda: int(page.get_by_role("meter").get_attribute("aria-valuenow")) > 50)
        page.keyboard.press("r")

    page.goto(f"{one_scene.address}#record")
    expect(status).to_have_text("Not recorded")
    record()
    expect(status).to_have_text("Recorded")
    assert one_scene.written["voice"] == {"recordings": "recordings", "mix": True}
    (take,) = folder.glob("inputs.title-*.wav")
    with wave.open(str(take)) as sound:
        samples, rate = np.frombuffer(sound.readframes(-1), "<i2"), sound.getframerate()
    assert np.abs(np.fft.rfft(samples, rate)).argmax() == pytest.approx(HERTZ, abs=3)
    page.keyboard.press("l")
    until(page, lambda: page.locator("audio").evaluate("audio => audio.currentTime > 0"))

    first = take.read_bytes()
    page.route("**/api/take*", lambda route: route.abort(), times=1)
    record()
    press(page, "Try again")
    expect(page.get_by_role("button", name="Use it")).to_be_visible()
    assert (folder / "earlier/1" / take.name).read_bytes() == first

    one_scene.edit_outside("How a neural network learns", "Another title")
    expect(status).to_have_text("Out of date")


def test_make_cancels_renders_and_exports(page, one_scene):
    out = one_scene.path.with_name("out")
    one_scene.edit_outside('"inputs", ', '"inputs.title", "training-over-time.closing", "inputs", ')
    page.goto(f"{one_scene.address}#make")
    page.get_by_label("480p draft").check()
    page.get_by_label("With the voice").uncheck()
    press(page, "Make the lecture")
    press(page, "Cancel")
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    assert not (out / "lecture.mp4").exists()

    press(page, "Make the lecture")
    expect(page.locator("video")).to_have_js_property("videoHeight", 480)
    expect(page.locator(".command")).to_contain_text("nnlecture upload")
    press(page, "Export Moodle questions")
    with page.expect_download() as download:
        page.get_by_role("link", name="questions.xml").click()
    assert download.value.path().read_bytes() == (out / "questions.xml").read_bytes()

    one_scene.edit_outside("epochs = 20", "epochs = 21")
    expect(page.get_by_text("has changed since this was made")).to_be_visible()
