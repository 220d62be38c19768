"""A script in another language, checked entry by entry against the English one."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from icu4py.messageformat import MessageFormat

from nnlecture.errors import InputError
from nnlecture.script.catalogue import FOLDER, Catalogue, built_in
from nnlecture.script.numerals import numerals_of
from nnlecture.script.spelling import alphabet
from nnlecture.script.stock import CUE

# Tables in which each language has keys of its own.
OPEN_TABLES = ("speech.units.", "speech.phrases.", "speech.letter-names.", "speech.respell.")
_UNTRANSLATED = "retired."
_IN_EVERY_BEAT = {"row", "rows"}
_FORMS = {
    "voice.kokoro-speed": (r"(0\.[5-9]\d*|1(\.\d+)?)", 'from 0.5 to under 2, such as "0.8"'),
    "voice.seconds-per-character": (r"0\.0*[1-9]\d*", 'a fraction, such as "0.07"'),
    "language.code": (r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})*", 'a code such as "de" or "pt-BR"'),
    "speech.decimals-together": (r"\d", 'a digit, such as "0"'),
}
_BRACE = re.compile(r"\{\s*(\w*)\s*(?:,\s*(\w+))?|\}")


@dataclass(frozen=True)
class Translation(Catalogue):
    """A script that writes numbers in its language's way, and knows the gender of a row.

    >>> spanish = Translation({"language.code": "es", "loss": "pérdida: {loss}"}, beats=())
    >>> spanish("loss", loss="0.42")
    'pérdida: 0,42'
    """

    source: str = ""  # as it is written, comments and all
    gender: str = "other"  # any entry may choose its wording by it

    def __call__(self, key: str, /, **values: str | float) -> str:
        written = numerals_of(self.locale).written
        values = {name: written(v) if isinstance(v, str) else v for name, v in values.items()}
        return self._counted(super().__call__(key, **{"gender": self.gender, **values}), values)

    def template(self, key: str, values: Mapping[str, object]) -> str:
        return self._counted(super().template(key, {"gender": self.gender, **values}), values)

    def _counted(self, text: str, values: Mapping[str, object]) -> str:
        for value in values.values():
            if isinstance(value, int | float):
                text = text.replace(*numerals_of(self.locale).forms_of(value))
        return text.replace("\xad", "")  # ICU puts soft hyphens into numbers that it spells


def built_in_languages() -> list[str]:
    return sorted(file.stem for file in FOLDER.glob("*.toml"))


@lru_cache(8)
def translation(source: str, name: str) -> Translation:
    """Raises one InputError, which names every entry that is missing or broken."""
    english = built_in("en")
    try:
        given = Catalogue.parse(source).entries
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"language: {name} is not TOML: {error}.") from None
    given = {key: text for key, text in given.items() if not key.startswith(_UNTRANSLATED)}
    by_fault = defaultdict(list)
    for fault, entry in _faults(given, english):
        by_fault[fault].append(entry)
    if by_fault:
        lines = (f"language: {name} {fault}: {', '.join(by_fault[fault])}" for fault in by_fault)
        raise InputError("\n".join(lines))
    # In the English order, which is that of the scenes.
    shared = {
        key: text
        for key, text in english.entries.items()
        if key in given or key.startswith(_UNTRANSLATED)
    }
    # ICU takes a straight apostrophe before a brace for a quote mark: l'{row}.
    given = {key: re.sub("'(?=[{}#])", "’", text) for key, text in given.items()}
    return Translation(shared | given, english.beats, source)


def _faults(given: dict[str, str], english: Catalogue) -> Iterator[tuple[str, str]]:
    """Each fault, and the entry that has it."""
    for key in english.entries:
        if key not in given and not key.startswith((*OPEN_TABLES, _UNTRANSLATED)):
            yield "lacks these entries, which `nnlecture script --catalogue` shows in English", key
    for key, text in given.items():
        # Any case of a beat may have a wording of its own for print.
        original = english.entries.get(key, english.entries.get(key.replace(".paper.", ".")))
        if not isinstance(text, str):
            yield 'has entries that are not "text in quotes"', key
        elif key.startswith(OPEN_TABLES):
            continue
        elif original is None:
            yield "has entries that the English script does not", key
        elif key in _FORMS:
            if not re.fullmatch(_FORMS[key][0], text):
                yield "has entries of the wrong form", f"{key} (must be {_FORMS[key][1]})"
        elif cause := _why_unreadable(key, text):
            yield "has entries that can't be read", f"{key} ({cause})"
        else:
            yield from _mismatches(key, text, original, english)


def _why_unreadable(key: str, text: str) -> str | None:
    try:
        if key == "speech.other-letters":
            re.compile(f"[{alphabet(text)}]")
        else:
            MessageFormat(text.replace("'", "’"), "en")
    except re.PatternError as error:
        return error.msg
    except ValueError as error:
        cause = str(error).rpartition("U_")[2].replace("_", " ").lower()
        return {"default keyword missing": "a plural or select needs `other`"}.get(cause, cause)
    return None


def _mismatches(
    key: str, text: str, original: str, english: Catalogue
) -> Iterator[tuple[str, str]]:
    is_beat = ".".join(key.split(".")[:2]) in english.beats
    spoken = english.entries.get(key.replace(".paper.", "."), "")
    offered = _arguments(f"{original} {spoken}") | {("gender", "select")}
    names = {name for name, _ in offered} | (_IN_EVERY_BEAT if is_beat else set())
    for name, kind in sorted(_arguments(text)):
        if name not in names:
            yield "has placeholders that the English entry does not", f"{{{name}}} in {key}"
        elif kind and (name, kind) not in offered:
            yield "chooses words by placeholders that only hold text", f"{{{name}}} in {key}"
    if is_beat:
        cues, wanted = set(CUE.findall(text)), set(CUE.findall(original))
        for cue in sorted(cues - wanted - set(CUE.findall(spoken))):
            yield "has cues that the English entry does not", f"[{cue}] in {key}"
        for cue in sorted(wanted - cues) if ".paper." not in key else []:
            yield "lacks cues that the picture waits for", f"[{cue}] in {key}"


def _arguments(message: str) -> set[tuple[str, str]]:
    """Each placeholder's name, and "select", "number" or "" for how the message uses it."""
    found, depth = set(), 0
    for brace in _BRACE.finditer(message):
        if brace[0] == "}":
            depth -= 1
            continue
        if depth % 2 == 0:  # the braces in between hold the wordings of a plural or a select
            found.add((brace[1], {None: "", "select": "select"}.get(brace[2], "number")))
        depth += 1
    return found
