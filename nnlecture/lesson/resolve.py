"""From a lesson's source to its settings, with every default chosen, its data and its logo."""

from dataclasses import replace

import numpy as np

from nnlecture import limits
from nnlecture.errors import InputError
from nnlecture.faults import Faults
from nnlecture.lesson.cuts import outline_of
from nnlecture.lesson.dataset import Dataset, completed_data, make_dataset
from nnlecture.lesson.language import in_its_language, script_of, voice_of, with_gender
from nnlecture.lesson.logo import check_logo
from nnlecture.lesson.names import Names
from nnlecture.lesson.parameters import completed_network, network_of
from nnlecture.lesson.records import Records, read_further
from nnlecture.lesson.schedule import check_loss, completed_training
from nnlecture.lesson.settings import DataSettings, Settings, StyleSettings
from nnlecture.lesson.source import Source
from nnlecture.lesson.targets import Targets, targets_of
from nnlecture.lesson.unseen import FEWEST_ROWS
from nnlecture.lesson.validation import validate
from nnlecture.lesson.worked import telling_row
from nnlecture.script.catalogue import Catalogue, built_in
from nnlecture.script.outline import Outline
from nnlecture.theme import load_theme

# With one of these keys at fault, checking the data or the shapes would only mislead.
_READING = ("file", "sheet", "rows", "columns", "decimal", "missing", "features", "image")
_DATA_NEEDS = {f"data.{key}" for key in _READING}
_SHAPES_NEED = {"network.hidden", "network.output"}


def resolve(source: Source) -> tuple[Settings, Dataset, bytes | None, Catalogue, Outline]:
    """Checks all that can be checked, and raises one InputError with every fault."""
    faults = Faults()
    settings, faulty = validate(in_its_language(source.document), faults)
    data = logo = outline = None
    script = built_in("en")
    if settings:
        with faults.gathered():
            script = script_of(settings.language, source)
        settings = _in_language(settings, script, source)
        outline = outline_of(settings.outline, script, source, faults)
    if settings and not faulty & _DATA_NEEDS:
        with faults.gathered():
            settings, data = _fitted_to_data(source, settings, script, faulty, faults)
    if settings and settings.cards.logo:
        with faults.gathered():
            logo = source.read("cards.logo", settings.cards.logo, limits.LOGO_BYTES)
            check_logo(logo, f"cards.logo: {settings.cards.logo}")
    if settings and data:
        _check_contrast(settings.style, len(data.classes), faults)
    if faults.messages or not settings or not data or not outline:
        raise faults.report(source.name)
    return settings, data, logo, with_gender(script, settings.words.gender), outline


def _in_language(settings: Settings, script: Catalogue, source: Source) -> Settings:
    completed = {
        "voice": voice_of(settings.voice, script, source),
        "youtube": settings.youtube.completed(language=script.locale),
    }
    return settings.completed(title=script("names.title")).model_copy(update=completed)


def _fitted_to_data(
    source: Source, settings: Settings, script: Catalogue, faulty: set[str], faults: Faults
) -> tuple[Settings, Dataset]:
    records = source.records(settings)
    data_settings = completed_data(settings.data, records, faults)
    targets = targets_of(records, settings.network)
    names = Names(records, settings, script)
    data = make_dataset(records, targets, data_settings, names)
    with faults.gathered():
        data = _with_test_file(data, source, settings.data, records, targets)
    if faulty & _SHAPES_NEED:
        return settings, data

    with faults.gathered():
        check_loss(settings.training.loss, targets.output)
    network = completed_network(settings.network, targets.output, data, settings.seed)
    if faults.messages:  # choosing a row or a rate means training a little, on a sound lesson
        return settings, data
    if not settings.data.gives("example"):
        data = replace(data, example=telling_row(network_of(network), data))
    completed = {
        "data": data_settings.model_copy(update={"example": data.numbers[data.example]}),
        "network": network,
        "training": completed_training(settings.training, network_of(network), data),
        "words": names.completed_words(targets.labels),
    }
    return settings.model_copy(update=completed), data


def _with_test_file(
    data: Dataset, source: Source, settings: DataSettings, records: Records, targets: Targets
) -> Dataset:
    file = settings.test
    if not isinstance(file, str):
        if file and settings.gives("test") and len(data.raw_x) < FEWEST_ROWS:
            note = f"data.test: with under {FEWEST_ROWS} rows, none is held back for a test."
            return replace(data, notes=(*data.notes, note))
        return data
    x, y, notes = read_further(source.test_table(settings, file), settings, records)
    if targets.codes and len(unknown := np.setdiff1d(y, records.y)):
        labels = list(records.targets[0].labels.values())
        label = labels[int(unknown[0])] if labels else f"{unknown[0]:g}"
        raise InputError(f'data.test: {file} has the class "{label}", which the lesson has not.')
    return replace(data, further=(x, targets.encoded(y)), notes=(*data.notes, *notes))


def _check_contrast(style: StyleSettings, classes: int, faults: Faults) -> None:
    theme = load_theme(style.theme).recoloured(style.colours)
    for name, ratio, least in theme.faint_colours(classes):
        faults.add(
            f"style.colours: {name} ({theme.named[name]}) is hard to see on the background "
            f"({theme['background']}). Its contrast is {ratio:.1f}, and must be {least:g} or more. "
            "Change either colour, or style.theme."
        )
