"""In a made-up language, written in Cyrillic, any Latin word has come from the code."""

import html
import re
import zipfile

import numpy as np
import pytest
import tomlkit
from pypdf import PdfReader

import nnlecture
from nnlecture import Lesson
from nnlecture.preview.rehearsal import cast
from nnlecture.script.catalogue import built_in
from nnlecture.script.stock import CUE
from nnlecture.stage.text import pieces_of

LATIN, CYRILLIC = "abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопярстувшжыз"
MARKING = str.maketrans(LATIN + LATIN.upper(), CYRILLIC + CYRILLIC.upper())
SETTINGS = ("language.", "voice.", "speech.", "retired.")
# The same in every language: the notation of mathematics, and the program's name.
NOTATION = {"max", "tanh", "relu", "softmax", "nnlecture"}


def marked(message):
    """Between an odd number of braces lies ICU's own syntax."""
    pieces, depth = [], 0
    for piece in re.findall(rf"{CUE.pattern.replace('(', '(?:')}|.", message, re.DOTALL):
        depth += (piece == "{") - (piece == "}")
        pieces.append(piece if depth % 2 or len(piece) > 1 else piece.translate(MARKING))
    return "".join(pieces)


def latin_words(text):
    """Less LaTeX's commands, addresses, file names and Moodle's own category path."""
    text = re.sub(
        r"\\(begin|end)\{\w+\}|\\[A-Za-z]+|https?://\S+|\w+\.mp4|\$course\$/top", " ", text
    )
    return {word for word in re.findall("[A-Za-z]{3,}", text) if word.lower() not in NOTATION}


def lesson_in(folder, kind):
    english, document = built_in("en"), {}
    for key, text in english.entries.items():
        table = next((beat for beat in english.beats if key.startswith(f"{beat}.")), None)
        *path, name = [table, *key[len(table) + 1 :].split(".")] if table else key.split(".", 1)
        place = document
        for part in path:
            place = place.setdefault(part, {})
        is_setting = key.startswith(SETTINGS) or key.endswith("gender")
        place[name] = text if is_setting else marked(text)
    (folder / "marked.toml").write_text(tomlkit.dumps(document), "utf-8")
    x = np.random.default_rng(0).normal(size=(40, 3)).round(2)
    rows = {
        "classes": [[a, 100 + b, int(a + b > 0)] for a, b, _ in x.tolist()],
        "amounts": [[a, b, "юг" if c > 0 else "север", a * b + c] for a, b, c in x.tolist()],
    }[kind]
    columns = ["рост", "вес", "край"][: len(rows[0]) - 1]
    lesson = {
        "language": "marked.toml",
        "data": {"columns": [*columns, "итог"], "rows": rows, "target": "итог"},
        "training": {"epochs": 150},
    }
    (folder / "lesson.toml").write_text(tomlkit.dumps(lesson), "utf-8")
    return Lesson.load(folder / "lesson.toml")


@pytest.mark.parametrize("kind", ["classes", "amounts"])
def test_every_word_that_is_said_or_shown_is_the_scripts(kind, tmp_path):
    lesson, seen = lesson_in(tmp_path, kind), set()
    for chapter in lesson.outline.chapters:
        scene = cast(lesson, chapter)
        scene.after_play.append(lambda s=scene: seen.update(p.text for p in pieces_of(s.mobjects)))
        scene.perform()
        seen.update(beat.text for beat in scene.beats)
    assert len(seen) > 200
    assert latin_words(" ".join(seen)) == set()


def text_of(file):
    if file.suffix == ".pdf":
        return " ".join(page.extract_text() for page in PdfReader(file).pages)
    if file.suffix == ".pptx":
        with zipfile.ZipFile(file) as deck:
            parts = [name for name in deck.namelist() if re.search(r"lides/\w+\.xml", name)]
            return " ".join(re.findall("<a:t>(.*?)<", b"".join(map(deck.read, parts)).decode()))
    text = file.read_text("utf-8")
    if file.suffix == ".xml":
        text = " ".join(map(html.unescape, re.findall("<text>(.*?)</text>", text, re.DOTALL)))
    if file.suffix in (".html", ".xml"):
        text = re.sub(r"<(script|style)\b.*?</\1>", " ", text, flags=re.DOTALL)
        read_out = re.findall(r'\b(?:alt|title|aria-label|placeholder)="([^"]*)"', text)
        text = html.unescape(" ".join([re.sub("<[^>]*>", " ", text), *read_out]))
    return text


def test_every_word_that_is_printed_is_the_scripts(tmp_path, cli):
    lesson, out = lesson_in(tmp_path, "classes"), tmp_path / "out"
    scenes = ["loss", "update"]
    nnlecture.render(lesson, out, quality="l", voice=False, scenes=scenes, jobs=1, progress=False)
    for form in ("slides", "moodle"):
        cli("export", out, "--to", form)
    files = [
        file
        for file in out.iterdir()
        if file.suffix in (".srt", ".txt", ".html", ".pdf", ".pptx", ".xml")
    ]
    assert len(files) >= 9
    found = {file.name: latin_words(text_of(file)) for file in files}
    assert {name: words for name, words in found.items() if words} == {}
