"""The script that a lesson's `language` names, and the defaults that follow from it."""

from dataclasses import replace
from pathlib import Path

from nnlecture import limits
from nnlecture.errors import InputError
from nnlecture.lesson.document import Document
from nnlecture.lesson.settings import VoiceSettings
from nnlecture.lesson.source import Source
from nnlecture.script.catalogue import Catalogue, built_in, source_of
from nnlecture.script.translation import Translation, built_in_languages, translation

VOICE_FILES = (".onnx", ".bin")  # a voice.name that ends so is a path


def script_of(language: str, source: Source) -> Catalogue:
    """A built-in language by its code, or else the file at this path."""
    if language.lower() == "en":
        return built_in("en")
    return translation(_script_text(language, source), language)


def _script_text(language: str, source: Source) -> str:
    codes = built_in_languages()
    if language.lower() in codes:
        return source_of(language.lower())
    if not Path(language).suffix and not source.locate(language).exists():
        raise InputError(
            f'language: "{language}" is not one of {", ".join(codes)}. For another, write out the '
            "script with `nnlecture script --catalogue my.toml`, translate it, and name that file."
        )
    try:
        return source.read("language", language, limits.LOGO_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"language: {language} is not UTF-8 text. Save it as that.") from None


def with_gender(script: Catalogue, gender: str | None) -> Catalogue:
    """The script, knowing the gender of the word for a row."""
    return replace(script, gender=gender) if gender and isinstance(script, Translation) else script


def in_its_language(document: Document) -> Document:
    """The lesson with [translations.CODE] laid over it, for the language that it is given in."""
    translations = document.get("translations")
    if not isinstance(translations, dict) or not all(map(_is_table, translations.values())):
        return document  # checking the keys reports a malformed one
    lesson = {key: value for key, value in document.items() if key != "translations"}
    code = Path(str(lesson.get("language", "en"))).stem.lower()
    return _merged(
        lesson, {name.lower(): table for name, table in translations.items()}.get(code, {})
    )


def _merged(under: Document, over: Document) -> Document:
    return under | {
        key: _merged(under[key], value) if _is_table(value) and _is_table(under.get(key)) else value
        for key, value in over.items()
    }


def _is_table(value: object) -> bool:
    return isinstance(value, dict)


def voice_of(voice: VoiceSettings, script: Catalogue, source: Source) -> VoiceSettings:
    """With the language's own voice where none is named, and with whole paths."""
    name = voice.name if voice.gives("name") else script("voice.name")
    if name.endswith(VOICE_FILES):
        name = str(source.locate(name))
    recordings = voice.recordings and source.locate(str(voice.recordings))
    return voice.model_copy(update={"name": name, "recordings": recordings})
