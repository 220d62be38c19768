"""Every key of a lesson file. docs/lesson.md describes them.

A key marked "chosen" has a stand-in default here. When the lesson leaves it out, loading replaces
it with a value that suits the data.
"""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from nnlecture import limits
from nnlecture.engine import ACTIVATIONS, LOSSES, OUTPUT_ONLY
from nnlecture.errors import suggestion
from nnlecture.theme import load_theme


def _choice(typed: str, choices: list[str]) -> str:
    if typed.lower() not in choices:
        hint = suggestion(typed.lower(), choices)
        raise ValueError(f'"{typed}" is not one of {", ".join(choices)}.{hint}')
    return typed.lower()


def _one_of(*choices: str) -> AfterValidator:
    return AfterValidator(lambda typed: _choice(typed, list(choices)))


def _hidden_activation(typed: str) -> str:
    return _choice(typed, [name for name in ACTIVATIONS if name not in OUTPUT_ONLY])


def _output_activation(typed: str) -> str:
    return _choice(typed, list(ACTIVATIONS))


def _batch(typed: object) -> object:
    if typed != "all" and not (type(typed) is int and typed >= 1):
        raise ValueError('must be "all", or a whole number of rows from 1 up.')
    return typed


def _test(typed: object) -> object:
    if isinstance(typed, str):
        return _legible(typed)
    if isinstance(typed, bool) or not isinstance(typed, int | float) or not 0 <= typed <= 0.9:
        raise ValueError('must be a share of the rows from 0 to 0.9, or a file such as "test.csv".')
    return typed


def _image(typed: object) -> object:
    sides = typed if isinstance(typed, list | tuple) else ()
    if typed is not False and not (
        len(sides) == 2 and all(type(n) is int and n > 0 for n in sides)
    ):
        raise ValueError("must be the rows and columns of pixels, such as [28, 28]; or false.")
    return typed


def _as_list(typed: object) -> object:
    """One item may be written without its brackets."""
    return typed if isinstance(typed, list | tuple) else [typed]


def _as_text(typed: object) -> object:
    """`--set cards.course=101` means the text "101"."""
    return str(typed) if type(typed) in (int, float) else typed


def _legible(typed: str) -> str:
    if not typed.strip():
        raise ValueError("is blank. Give it some text, or leave the key out.")
    if re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", typed):
        raise ValueError("holds a control character. Put text with a \\ in 'single quotes'.")
    return typed


def _colours(typed: dict[str, str]) -> dict[str, str]:
    known, colours = list(load_theme("dark").named), {}
    for name, colour in typed.items():
        digits = colour.strip().removeprefix("#").upper()
        if not re.fullmatch("([0-9A-F]{3}){1,2}", digits):
            raise ValueError(f'{name} = "{colour}" is not a colour. Write it as "#RRGGBB".')
        full = digits if len(digits) == 6 else "".join(2 * digit for digit in digits)
        colours[_choice(name, known)] = f"#{full}"
    return colours


def _dotted(typed: object) -> object:
    """TOML reads the unquoted key loss.square as a table inside a table."""
    if not isinstance(typed, dict):
        return typed
    flat: dict[str, object] = {}
    for key, value in typed.items():
        inner = _dotted(value)
        if isinstance(inner, dict):
            flat |= {f"{key}.{name}": text for name, text in inner.items()}
        else:
            flat[key] = value
    return flat


Text = Annotated[str, BeforeValidator(_as_text), AfterValidator(_legible)]
Mark = Annotated[str, BeforeValidator(_as_text)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(_as_list)]
Names = Annotated[Texts, Field(min_length=1)]
TextTable = Annotated[dict[str, Text], BeforeValidator(_dotted)]
Whole = Annotated[int, Field(strict=True)]
Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Parameter = Annotated[Number, Field(ge=-limits.LARGEST_PARAMETER, le=limits.LARGEST_PARAMETER)]
Width = Annotated[Whole, Field(ge=1, le=limits.WIDTH)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def gives(self, key: str) -> bool:
        """Whether the lesson wrote this key."""
        return key in self.model_fields_set

    def completed(self, **chosen: Any) -> Self:
        """A copy with these values for the keys that the lesson left out."""
        return self.model_copy(update={k: v for k, v in chosen.items() if not self.gives(k)})

    def without(self, *keys: str) -> Self:
        """A copy on which reading these keys raises AttributeError."""
        copy = self.model_copy()
        for key in keys:
            vars(copy).pop(key, None)
        return copy


class DataSettings(Section):
    file: Text | None = None
    sheet: Text | None = None
    rows: tuple[tuple[Any, ...], ...] | None = None
    columns: Names | None = None
    decimal: Annotated[str, _one_of("point", "comma")] | None = None
    features: Annotated[Names, Field(max_length=limits.PICTURE_SIDE**2)] = ()  # chosen
    target: Annotated[Names, Field(max_length=limits.OUTPUTS)]
    scale: Annotated[str, _one_of("standard", "minmax", "none")] = "standard"  # chosen
    example: Annotated[Whole, Field(ge=1)] = 1  # chosen
    test: Annotated[float | str, BeforeValidator(_test)] = 0.2
    missing: Annotated[tuple[Mark, ...], BeforeValidator(_as_list)] | None = None
    fill: Texts = ()  # chosen
    image: Annotated[tuple[int, int] | Literal[False] | None, BeforeValidator(_image)] = None


class NetworkSettings(Section):
    hidden: Annotated[  # chosen
        tuple[Width, ...], BeforeValidator(_as_list), Field(max_length=limits.HIDDEN_LAYERS)
    ] = ()
    activation: Annotated[str, AfterValidator(_hidden_activation)] = "sigmoid"
    output: Annotated[str, AfterValidator(_output_activation)] = "sigmoid"  # chosen
    weights: tuple[tuple[tuple[Parameter, ...], ...], ...] = ()  # chosen
    biases: tuple[tuple[Parameter, ...], ...] = ()  # chosen


class TrainingSettings(Section):
    loss: Annotated[str, _one_of(*LOSSES)] = "squared"  # chosen
    learning_rate: Annotated[Number, Field(gt=0, le=limits.LARGEST_PARAMETER)] = 0.5  # chosen
    epochs: Annotated[Whole, Field(ge=1, le=limits.EPOCHS)] = 1  # chosen
    batch: Annotated[int | str, BeforeValidator(_batch)] = "all"  # chosen
    train_biases: bool = True


class StyleSettings(Section):
    notation: Annotated[str, _one_of("from-to", "to-from")] = "from-to"
    derivations: bool = True
    decimals: Annotated[Whole, Field(ge=1, le=6)] = 2
    theme: Annotated[str, _one_of("dark", "light")] = "dark"
    colours: Annotated[TextTable, AfterValidator(_colours)] = {}
    typesetter: Annotated[str, _one_of("builtin", "tex")] = "builtin"
    preamble: str = ""


class AddedBeatSettings(Section):
    after: Text
    say: Text
    formula: Text | None = None
    image: Text | None = None


class OutlineSettings(Section):
    skip: Texts = ()
    add: Annotated[tuple[AddedBeatSettings, ...], BeforeValidator(_as_list)] = ()
    questions: bool = True


class VoiceSettings(Section):
    name: Text = ""  # chosen
    recordings: Path | None = None
    mix: bool = False
    speed: Annotated[Number, Field(ge=0.5, le=2)] = 1.0


class WordsSettings(Section):
    row: Text = ""  # chosen
    rows: Text = ""  # chosen
    gender: Annotated[str, _one_of("masculine", "feminine", "neuter")] | None = None
    question: Text | None = None
    outcome: Text | None = None
    source: Text | None = None
    names: TextTable = {}
    classes: TextTable = {}
    units: TextTable = {}
    say: TextTable = {}


class CardsSettings(Section):
    course: Text | None = None
    lecturer: Text | None = None
    logo: Text | None = None
    closing: Text | None = None


class YouTubeSettings(Section):
    title: Text | None = None
    description: Text | None = None
    tags: Texts = ()
    language: Text = ""  # chosen
    privacy: Annotated[str, _one_of("private", "unlisted", "public")] = "private"
    category: Annotated[int, Field(ge=1)] = 27  # Education
    made_for_kids: bool = False
    notify_subscribers: bool = False
    playlist: Text | None = None


class Settings(Section):
    title: Text = ""  # chosen
    language: Text = "en"
    seed: Annotated[Whole, Field(ge=0)] = 7
    data: DataSettings
    network: NetworkSettings = Field(default_factory=NetworkSettings)
    training: TrainingSettings = Field(default_factory=TrainingSettings)
    style: StyleSettings = Field(default_factory=StyleSettings)
    outline: OutlineSettings = Field(default_factory=OutlineSettings)
    voice: VoiceSettings = Field(default_factory=VoiceSettings)
    narration: TextTable = {}
    words: WordsSettings = Field(default_factory=WordsSettings)
    cards: CardsSettings = Field(default_factory=CardsSettings)
    youtube: YouTubeSettings = Field(default_factory=YouTubeSettings)
