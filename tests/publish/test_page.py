import re
import shutil
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from timelines import timeline_saying
from videos import write_video

from nnlecture.lesson import Lesson
from nnlecture.maths import WorkedStep
from nnlecture.publish.exercises import PAGE, exercise_step
from nnlecture.publish.passages import passages_of
from nnlecture.publish.web.page import lecture_page
from nnlecture.publish.web.pictures import add_pictures
from nnlecture.publish.youtube.captions import cues_of
from nnlecture.timeline import Question

FPS = 15
TITLE = "</title><script>document.body.remove()</script> & <b>more</b>"
SENTENCES = ["One.", "Is <i>z</i> & y < 0?", "</script> Three."]
SLUGS = ["weighted-sum", "backward-pass", "update", "training-over-time"]
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
PHONE, DESKTOP = {"width": 340, "height": 700}, {"width": 1280, "height": 720}
LONG_CHAIN = r"\frac{\partial L}{\partial W} = " + r" \cdot ".join(
    [r"\frac{\partial z_{11}}{\partial O_{11}}"] * 9
)
WIDE_MATRIX = r"\begin{bmatrix}" + " & ".join(["-0.0687"] * 7) + r"\end{bmatrix}"


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    picture = tmp_path_factory.mktemp("picture") / "own.png"
    Image.new("RGB", (3000, 1500), "teal").save(picture)
    added = (
        f"{{after='update.rates', say='Mine.', image='{picture}'}},"
        r"{after='update.rates', say='Also mine.', formula='q = \left| a + b \right|'}"
    )
    return Lesson.load(
        overrides=[f"title='{TITLE}'", "training.epochs=60", f"outline.add=[{added}]"]
    )


@pytest.fixture(scope="module")
def timeline(lesson):
    later = [f"Sentence {number} of the second scene." for number in range(40)]
    asking = [
        "Will this weight go up, or will it go down? Take all the time that you need.",
        "It rises.",
        "Mine.",
        "Also mine.",
    ]
    scenes = (SENTENCES, later, asking, ["It learns."])
    timeline = timeline_saying(*scenes, characters_a_second=19, lesson=lesson)
    for scene, slug in zip(timeline.scenes, SLUGS, strict=True):
        scene.slug = slug
    timeline.scenes[1].beats[0].formulas = [LONG_CHAIN, WIDE_MATRIX]
    timeline.scenes[3].beats[0].id = "training-over-time.learns"
    question, answer, *own = timeline.scenes[2].beats
    question.id, answer.id = "update.your-turn", "update.your-answer"
    question.question = Question(
        prompt="Up <b>or</b> down?", choices=["Down", "Up"], right=1, why="Downhill.", pause=6
    )
    for beat, added in zip(own, lesson.outline.added, strict=True):
        beat.id, beat.formulas = added.id, [added.formula] if added.formula else []
    return timeline


def page_of(lesson, timeline):
    passages = passages_of(WorkedStep(lesson), timeline)
    return lecture_page(lesson, timeline, passages, cues_of(timeline, lesson.script))


@pytest.fixture(scope="module")
def folder(lesson, timeline, tmp_path_factory):
    folder = tmp_path_factory.mktemp("the lecturer's #1")
    (folder / "index.html").write_text(page_of(lesson, timeline), "utf-8")
    write_video(folder / "lecture.mp4", timeline.frames, FPS)
    add_pictures(lesson, timeline, folder)
    return folder


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser.new_context(reduced_motion="reduce")


@pytest.fixture(scope="module")
def tab(browser):
    """One for all the tests, since a new one costs more than most of them."""
    return browser.new_page()


@pytest.fixture
def visit(tab, folder):
    faults, allowed = [], ["file:", "data:", "blob:"]

    def sent(request):
        if not request.url.startswith(tuple(allowed)):
            faults.append(request.url)

    def visit(place="", size=DESKTOP, root=None):
        allowed.append(root := root or folder.as_uri())
        tab.goto("about:blank")
        tab.set_viewport_size(size)
        tab.goto(f"{root}/index.html{place}")
        tab.wait_for_function("video.readyState > 0 || video.error")
        return tab

    listeners = {"pageerror": lambda error: faults.append(error), "request": sent}
    for listener in listeners.items():
        tab.on(*listener)
    yield visit
    for listener in listeners.items():
        tab.remove_listener(*listener)
    assert not faults


@contextmanager
def served_without_ranges(folder):
    """As by `python -m http.server`."""
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def frame_shown(page):
    page.wait_for_function("video.paused && !video.seeking && !waiting")
    return int(page.evaluate("video.currentTime") * FPS + 0.01)


def frame_played_from(page):
    page.wait_for_function("!video.paused && !video.seeking && !waiting")
    return int(page.evaluate("video.currentTime") * FPS + 0.01)


def hold_still(page):
    page.evaluate("video.playbackRate = video.defaultPlaybackRate = 0")


def test_text_stays_text(visit, timeline):
    page = visit(f"#t={timeline.scenes[0].beats[1].start / FPS + 0.3:.2f}")
    assert page.title() == page.inner_text("h1") == TITLE
    assert page.locator("[data-place=weighted-sum] [data-seek]").all_inner_texts() == SENTENCES
    expect(page.locator("#caption")).to_have_text(SENTENCES[1])


def test_every_word_comes_from_the_script(visit, lesson, timeline, tmp_path):
    marked = {key: f"⟪{text}⟫" for key, text in lesson.script.entries.items()}
    own = {key: text for key, text in marked.items() if key.startswith(("page.", "slips."))}
    entries = lesson.script.entries | own | {"language.code": "pt_BR"}
    foreign = replace(lesson, script=replace(lesson.script, entries=entries))
    (tmp_path / "index.html").write_text(page_of(foreign, timeline), "utf-8")
    page = visit(root=tmp_path.as_uri())
    texts = page.evaluate("""() => {
        all("script, h1, h3, time, #verdict, #about p.muted, #stories, #chapters, #jump, #answers,"
          + "section h2, section p, figcaption, .choice").forEach((element) => element.remove());
        const labels = all("[title], [alt], [aria-label]:not(div[role=img])")
          .flatMap((element) => [element.title, element.alt, element.ariaLabel]);
        return [document.body.textContent, ...labels].join(" ");
    }""")
    words = re.findall(r"[A-Za-z]{2,}", re.sub(r"⟪.*?⟫", "", texts))
    assert words == ["Up", "or", "down", "Downhill"]  # the question, which the timeline holds
    assert page.get_attribute("html", "lang") == "pt-BR"


def test_a_click_on_a_sentence_or_a_chapter_plays_from_there(visit, timeline):
    page, scene = visit(), timeline.scenes[1]
    hold_still(page)
    page.get_by_text("Sentence 7 of").click()
    assert frame_played_from(page) == scene.start + scene.beats[7].start
    page.locator("#chapters a").nth(1).click()
    assert frame_played_from(page) == scene.start
    assert page.url.endswith("#backward-pass")


def test_a_chapter_plays_from_a_server_with_no_range_requests(visit, folder, timeline):
    with served_without_ranges(folder) as root:
        page = visit(root=root)
        assert not page.evaluate("canSeek()")
        hold_still(page)
        page.locator("#chapters a").nth(1).click()
        assert frame_played_from(page) == timeline.scenes[1].start
        expect(page.locator("#caption")).to_contain_text("Sentence 0")
        assert frame_shown(visit("#update", root=root)) == timeline.scenes[2].start


def test_it_says_why_it_cannot_jump(visit, folder, tmp_path):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    with served_without_ranges(tmp_path) as root:
        page = visit(root=root)
        page.route("**/lecture.mp4", lambda route: route.fulfill(status=503), times=1)
        page.locator("#chapters a").nth(1).click()
        expect(page.get_by_text("The video cannot jump")).to_be_visible()


def test_it_says_when_the_video_is_missing(visit, folder, tmp_path):
    shutil.copy(folder / "index.html", tmp_path)
    page = visit("#update", root=tmp_path.as_uri())
    expect(page.get_by_text("Check that lecture.mp4 is in the same folder")).to_be_visible()
    expect(page.get_by_text("Will this weight go up")).to_be_in_viewport()


def test_a_link_opens_at_a_chapter_a_beat_or_a_moment(visit, timeline):
    scene = timeline.scenes[1]
    assert frame_shown(visit("#backward-pass")) == scene.start
    assert frame_shown(visit("#scene-2.beat-3")) == scene.start + scene.beats[3].start
    page = visit("#t=1:02")
    assert frame_shown(page) == 62 * FPS
    page.evaluate("video.currentTime = 20.5")
    page.get_by_role("button", name="Copy a link").click()
    assert page.url.endswith("#t=20.5")
    assert frame_shown(visit("#t=20.5")) == int(20.5 * FPS)


@pytest.mark.parametrize("size", [PHONE, DESKTOP, {"width": 740, "height": 340}])
def test_nothing_covers_the_picture(visit, size):
    page = visit("#t=10", size)
    expect(page.locator("#caption")).to_contain_text("Sentence")
    picture = page.locator("video").bounding_box()
    assert not page.evaluate("video.controls || video.textTracks[0].mode === 'showing'")
    for part in map(page.locator, ("#caption", "#play", "#enlarge")):
        expect(part).to_be_in_viewport(ratio=0.99)
        assert part.bounding_box()["y"] >= picture["y"] + picture["height"] - 0.5


def test_the_transcript_follows_until_a_derivation_is_opened(visit, timeline):
    page, scene = visit(), timeline.scenes[1]
    current = page.locator("#transcript [aria-current]")

    def reach(number):
        page.evaluate(
            f"video.currentTime = {(scene.start + scene.beats[number].start) / FPS + 0.5}"
        )
        expect(current).to_have_text(f"Sentence {number} of the second scene.")

    reach(25)
    expect(current).to_be_in_viewport()
    expect(page.locator("#chapters [aria-current]")).to_contain_text("Scene 2")
    page.locator("summary").first.click()
    scrolled = page.evaluate("byId('transcript').scrollTop")
    reach(35)
    assert page.evaluate("byId('transcript').scrollTop") == scrolled
    page.get_by_role("button", name="Follow the video").click()
    expect(current).to_be_in_viewport()


def test_every_formula_is_whole_on_a_phone(visit):
    page = visit(size=PHONE)
    page.evaluate("all('details').forEach((each) => (each.open = true))")
    edges = "(all) => all.map((each) => each.getBoundingClientRect()).map((r) => [r.left, r.right])"
    left, right = np.transpose(page.locator("#transcript .derivation svg").evaluate_all(edges))
    assert len(left) > 100
    assert left.min() >= 0 and right.max() <= PHONE["width"] - 16
    assert page.get_by_label(LONG_CHAIN).locator("svg").count() == 10  # it wraps, at full size
    # A glyph that is not defined has no extent.
    assert page.evaluate("all('#transcript use').every((glyph) => glyph.getBBox().width)")
    for view in page.locator("#views a").all():
        view.click()
        assert page.evaluate("all('html, .view').every((e) => e.scrollWidth <= e.clientWidth)")


def test_the_keyboard_reaches_any_sentence_in_a_few_presses(visit, timeline):
    page, scene = visit(), timeline.scenes[1]
    hold_still(page)
    stops = (
        "all('a, button, input, select, summary, [tabindex]').filter((each) => each.tabIndex >= 0"
    )
    assert page.evaluate(f"{stops} && each.checkVisibility()).length") < 30
    for key in ("Tab", "Enter", "PageDown", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert frame_played_from(page) == scene.start + scene.beats[2].start
    for key in ("Space", "ArrowRight"):
        page.keyboard.press(key)
    assert frame_shown(page) == scene.start + scene.beats[3].start


def test_it_stops_at_a_question_and_says_why(visit, timeline):
    page, scene = visit(), timeline.scenes[2]
    page.locator("#chapters a").nth(2).click()
    expect(page.get_by_text("Up <b>or</b> down?")).to_be_visible()
    assert 6 <= frame_shown(page) - scene.start < scene.beats[0].end
    expect(page.get_by_text("It rises.")).to_have_class("unseen")
    expect(page.get_by_text("Also mine.").locator("..")).not_to_have_css("filter", "none")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".why")).to_have_text("Not quite. Downhill.", use_inner_text=True)
    hold_still(page)
    page.keyboard.press("Enter")
    assert frame_played_from(page) == scene.start + scene.beats[1].start
    expect(page.locator(".question")).to_be_hidden()


def test_a_right_answer_is_called_right_and_a_question_jumped_over_is_not_put(visit):
    page = visit()
    page.get_by_text("Also mine.").click()
    frame_played_from(page)
    expect(page.locator(".question")).to_be_hidden()
    page.locator("#chapters a").nth(2).click()
    page.get_by_role("button", name="Up", exact=True).click()
    expect(page.locator(".why")).to_have_text("Right. Downhill.", use_inner_text=True)


def test_the_presenter_steps_beat_by_beat_in_silence(visit, timeline):
    page, (first, second, third) = visit(), timeline.scenes[0].beats
    page.get_by_role("button", name="Present").click()
    assert page.evaluate("video.muted")
    page.keyboard.press("ArrowRight")
    assert not page.evaluate("video.paused")
    assert frame_shown(page) == first.end - 1
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")  # skips to the end of the beat that is playing
    assert frame_shown(page) == second.end - 1
    page.keyboard.press("Space")
    assert frame_shown(page) == third.end - 1
    page.keyboard.press("PageUp")
    assert frame_shown(page) == second.end - 1

    page.keyboard.press("3")
    assert frame_shown(page) == timeline.scenes[2].start
    page.keyboard.press("ArrowRight")  # as far as the question, and not into its timer
    assert frame_shown(page) == timeline.scenes[2].start + 5
    page.keyboard.press("ArrowRight")
    assert frame_shown(page) == timeline.scenes[2].start + timeline.scenes[2].beats[1].end - 1
    page.get_by_label("Go to a chapter").select_option(index=1)
    assert frame_shown(page) == timeline.scenes[1].start
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    assert frame_shown(page) == timeline.scenes[1].start + timeline.scenes[1].beats[0].end - 1
    page.keyboard.press("Escape")
    expect(page.locator("h1")).to_be_visible()
    assert not page.evaluate("video.muted")


def test_added_beats_show_their_picture_and_formula(visit, lesson):
    page = visit("#update")
    assert page.locator("img.added").evaluate("(image) => image.naturalWidth") == 1280
    formula = page.get_by_label(lesson.outline.added[1].formula)
    expect(formula).to_have_count(1)
    expect(formula).to_be_visible()


def test_a_big_picture_is_the_settled_frame_of_its_beat(visit, timeline):
    page = visit("#big-pictures")
    grey = page.locator("#big-pictures img").evaluate("""(image) => {
        const pen = new OffscreenCanvas(8, 8).getContext("2d");
        pen.drawImage(image, 0, 0);
        return pen.getImageData(4, 4, 1, 1).data[1];
    }""")
    assert grey == pytest.approx((timeline.frames - 1) % 256, abs=4)
    hold_still(page)
    page.get_by_text("Watch from").click()
    assert frame_played_from(page) == timeline.scenes[3].start


def test_the_explorer_s_pictures_move_together(visit, lesson):
    page = visit("#explore")

    def pictures():
        return page.evaluate("""[
            ...all("#explore canvas").map((canvas) => canvas.toDataURL()),
            document.querySelector("#answers .line").getAttribute("d"),
            byId("losses").style.cssText,
        ]""")

    def differ(these, those):
        return all(this != that for this, that in zip(these, those, strict=True))

    page.wait_for_function("runs.every((run) => run.films.every((film) => film.sheet.complete))")
    expect(page.locator("#epoch-name")).to_have_text("Epoch 60")
    expect(page.locator("#epoch-reading")).to_contain_text(f"{lesson.score.on_all.right} of 60")
    trained = pictures()
    page.get_by_label("crawls").check()
    assert differ(trained, pictures())
    page.get_by_label("lecture", exact=False).first.check()
    assert pictures() == trained
    page.locator("#epoch").press("Home")
    assert differ(trained, pictures())
    page.get_by_role("button", name="Play the training").click()
    expect(page.locator("#epoch-name")).not_to_have_text("Start")


def test_each_box_is_checked_and_the_usual_slips_are_named(visit, lesson):
    page = visit("#practise", PHONE)
    step = exercise_step(lesson, PAGE).record
    (y,), (prediction,) = step.y, step.layers[-1].a
    blame = -2 * (y - prediction)
    delta = blame * prediction * (1 - prediction)
    box = page.locator('[data-name="delta.2.0"]')
    later = page.locator('[data-name="grad.w.1.0.0"] .operand').first
    for typed, remark in [
        (f"{blame:.3f}", "slope of the activation is left out"),
        (f"{-delta:.3f}", "the sign is wrong"),
        (f"{1.5 * delta:.3f}", "Not yet"),
        ("about a half", "Type a number"),
        (f" {delta:.3f}".replace(".", ",").replace("-", "−"), "Right."),
    ]:
        expect(later).to_contain_text("?", use_inner_text=True)
        box.locator("input").fill(typed)
        box.locator("input").press("Enter")
        expect(box.locator(".feedback p:visible")).to_contain_text(remark)
    assert float(later.locator(".value").inner_text().replace("−", "-")) == pytest.approx(
        delta, 1e-3
    )
    expect(page.locator('[data-name="grad.w.1.0.0"] input')).to_be_focused()
    assert page.evaluate("['3e-5', '3×10⁻⁵', '3 x 10^-5'].map(numberIn)") == [3e-5] * 3
