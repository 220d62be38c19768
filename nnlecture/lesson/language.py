"""The script that a lesson's `language` names."""

from nnlecture import limits
from nnlecture.lesson.source import Source
from nnlecture.script.catalogue import Catalogue, built_in


def script_of(language: str, source: Source) -> Catalogue:
    if language == "en":
        return built_in(language)
    return Catalogue.parse(source.read("language", language, limits.LOGO_BYTES).decode())
