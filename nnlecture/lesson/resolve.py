"""From a lesson's source to its settings, with every default chosen, its data and its logo."""

import re

from nnlecture import limits
from nnlecture.faults import Faults
from nnlecture.lesson.cuts import outline_of
from nnlecture.lesson.dataset import Dataset, completed_data, make_dataset
from nnlecture.lesson.language import script_of
from nnlecture.lesson.logo import check_logo
from nnlecture.lesson.parameters import completed_network, network_of
from nnlecture.lesson.schedule import check_loss, completed_training
from nnlecture.lesson.settings import Settings, StyleSettings, VoiceSettings
from nnlecture.lesson.source import Source
from nnlecture.lesson.targets import encode_targets
from nnlecture.lesson.validation import validate
from nnlecture.script.catalogue import Catalogue, built_in
from nnlecture.script.outline import Outline
from nnlecture.theme import load_theme

# With one of these keys at fault, checking the data or the shapes would only mislead.
_DATA_NEEDS = {f"data.{key}" for key in ("file", "sheet", "rows", "columns", "decimal", "features")}
_SHAPES_NEED = {"network.hidden", "network.output"}


def resolve(source: Source) -> tuple[Settings, Dataset, bytes | None, Catalogue, Outline]:
    """Checks all that can be checked, and raises one InputError with every fault."""
    faults = Faults()
    settings, faulty = validate(source.document, faults)
    data = logo = outline = None
    script = built_in("en")
    if settings:
        with faults.gathered():
            script = script_of(settings.language, source)
        outline = outline_of(settings.outline, script, source, faults)
    if settings and not faulty & _DATA_NEEDS:
        with faults.gathered():
            settings, data = _fitted_to_data(source, settings, faulty, faults)
    if settings and settings.cards.logo:
        with faults.gathered():
            logo = source.read("cards.logo", settings.cards.logo, limits.LOGO_BYTES)
            check_logo(logo, f"cards.logo: {settings.cards.logo}")
    if settings and data:
        _check_contrast(settings.style, len(data.classes), faults)
    if faults.messages or not settings or not data or not outline:
        raise faults.report(source.name)
    completed = {
        "words": settings.words.completed(rows=_plural(settings.words.row)),
        "voice": _located(settings.voice, source),
    }
    return settings.model_copy(update=completed), data, logo, script, outline


def _fitted_to_data(
    source: Source, settings: Settings, faulty: set[str], faults: Faults
) -> tuple[Settings, Dataset]:
    records = source.records(settings)
    data_settings = completed_data(settings.data, records, faults)
    output = settings.network.output if settings.network.gives("output") else None
    targets = encode_targets(records, output)
    data = make_dataset(records, targets, data_settings, settings.words)
    if faulty & _SHAPES_NEED:
        return settings, data

    with faults.gathered():
        check_loss(settings.training.loss, targets.output)
    network = completed_network(settings.network, targets.output, data, settings.seed)
    if faults.messages:  # choosing a rate means training a little, which needs a sound lesson
        return settings, data
    training = completed_training(settings.training, network_of(network), data)
    completed = {"data": data_settings, "network": network, "training": training}
    return settings.model_copy(update=completed), data


def _check_contrast(style: StyleSettings, classes: int, faults: Faults) -> None:
    theme = load_theme(style.theme).recoloured(style.colours)
    for name, ratio, least in theme.faint_colours(classes):
        faults.add(
            f"style.colours: {name} ({theme.named[name]}) is hard to see on the background "
            f"({theme['background']}). Its contrast is {ratio:.1f}, and must be {least:g} or more. "
            "Change either colour, or style.theme."
        )


def _located(voice: VoiceSettings, source: Source) -> VoiceSettings:
    name = str(source.locate(voice.name)) if voice.name.endswith(".onnx") else voice.name
    recordings = voice.recordings and source.locate(str(voice.recordings))
    return voice.model_copy(update={"name": name, "recordings": recordings})


def _plural(noun: str) -> str:
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if re.search(r"(s|x|z|ch|sh)$", noun) else "s")
