"""The script that a lesson's `language` names, and the defaults that follow from it."""

from nnlecture import limits
from nnlecture.lesson.settings import VoiceSettings
from nnlecture.lesson.source import Source
from nnlecture.script.catalogue import Catalogue, built_in

VOICE_FILES = (".onnx", ".bin")  # a voice.name that ends so is a path


def script_of(language: str, source: Source) -> Catalogue:
    if language == "en":
        return built_in(language)
    return Catalogue.parse(source.read("language", language, limits.LOGO_BYTES).decode())


def voice_of(voice: VoiceSettings, script: Catalogue, source: Source) -> VoiceSettings:
    """With the language's own voice where none is named, and with whole paths."""
    name = voice.name if voice.gives("name") else script("voice.name")
    if name.endswith(VOICE_FILES):
        name = str(source.locate(name))
    recordings = voice.recordings and source.locate(str(voice.recordings))
    return voice.model_copy(update={"name": name, "recordings": recordings})
